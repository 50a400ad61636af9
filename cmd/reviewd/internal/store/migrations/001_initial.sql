-- Times are milliseconds since 1970 by the database's clock. A ticket is the id of the River job that may work
-- on a row, and lease_until is how long its worker is taken to be alive.

CREATE TABLE pulls (
    repo        TEXT    NOT NULL,
    number      BIGINT  NOT NULL,
    head        TEXT    NOT NULL DEFAULT '',
    base        TEXT    NOT NULL DEFAULT '',
    judged_head TEXT    NOT NULL DEFAULT '',
    ticket      BIGINT  NOT NULL DEFAULT 0,
    lease_until BIGINT  NOT NULL DEFAULT 0,
    touched_at  BIGINT  NOT NULL,
    PRIMARY KEY (repo, number)
);

CREATE TABLE deliveries (
    id          {serial},
    digest      TEXT    NOT NULL UNIQUE,
    forge_id    TEXT    UNIQUE,
    repo        TEXT    NOT NULL,
    number      BIGINT  NOT NULL,
    action      TEXT    NOT NULL,
    sender      TEXT    NOT NULL,
    head        TEXT    NOT NULL,
    outcome     TEXT    NOT NULL DEFAULT '',
    received_at BIGINT  NOT NULL
);
CREATE INDEX deliveries_waiting ON deliveries (repo, number, id) WHERE outcome = '';
CREATE INDEX deliveries_age ON deliveries (received_at);

CREATE TABLE jobs (
    id          {serial},
    repo        TEXT    NOT NULL,
    number      BIGINT  NOT NULL,
    head        TEXT    NOT NULL,
    base        TEXT    NOT NULL,
    kind        TEXT    NOT NULL,
    sender      TEXT    NOT NULL,
    link        TEXT    NOT NULL UNIQUE,
    state       TEXT    NOT NULL DEFAULT 'queued',
    cancel      TEXT    NOT NULL DEFAULT '',
    verdict     TEXT    NOT NULL DEFAULT '',
    detail      TEXT    NOT NULL DEFAULT '',
    attempt     BIGINT  NOT NULL DEFAULT 0,
    failures    BIGINT  NOT NULL DEFAULT 0,
    owner       TEXT    NOT NULL DEFAULT '',
    ticket      BIGINT  NOT NULL DEFAULT 0,
    lease_until BIGINT  NOT NULL DEFAULT 0,
    created_at  BIGINT  NOT NULL,
    finished_at BIGINT  NOT NULL DEFAULT 0
);
CREATE INDEX jobs_of_pull ON jobs (repo, number, id);
CREATE INDEX jobs_by_state ON jobs (state, finished_at);
CREATE UNIQUE INDEX jobs_one_at_a_time ON jobs (repo, number) WHERE state = 'running';

-- What a job made: its snapshot, each reviewer's answer, the whole panel's reviews and the report page.
CREATE TABLE documents (
    job  BIGINT  NOT NULL REFERENCES jobs (id) ON DELETE CASCADE,
    name TEXT    NOT NULL,
    body {bytes} NOT NULL,
    PRIMARY KEY (job, name)
);
