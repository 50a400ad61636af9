package store

import (
	"context"
	"database/sql"
	"errors"
)

// The documents of a job.
const (
	// Snapshot is the commits and the discussion that the job's reviewers are given.
	Snapshot = "snapshot"
	// Reviews is all that the panel wrote. It is saved before publication starts.
	Reviews = "reviews"
	// Page is the HTML report.
	Page = "page"
	// answer starts the name of one finished review, which is saved as soon as it arrives.
	answer = "answer "
)

// Save stores one of the job's documents.
func (l *Lease) Save(ctx context.Context, name string, body []byte) error {
	return l.write(ctx, `INSERT INTO documents (job, name, body) VALUES ($1, $2, $3)
		ON CONFLICT (job, name) DO UPDATE SET body = excluded.body`, l.ID, name, body)
}

// Load returns one of the job's documents, or ErrNotFound.
func (l *Lease) Load(ctx context.Context, name string) ([]byte, error) {
	return l.store.Document(ctx, l.ID, name)
}

// Document returns one of a job's documents, or ErrNotFound.
func (s *Store) Document(ctx context.Context, job int64, name string) ([]byte, error) {
	return scanBody(s.direct().row(ctx, `SELECT body FROM documents WHERE job = $1 AND name = $2`, job, name))
}

// ofRevision joins the documents of the jobs of pull request ($1, $2) at revision ($3, $4).
const ofRevision = ` FROM documents JOIN jobs ON jobs.id = documents.job
	WHERE repo = $1 AND number = $2 AND head = $3 AND base = $4 `

// LatestReviews returns the newest Reviews of the job's revision, or ErrNotFound.
func (l *Lease) LatestReviews(ctx context.Context) ([]byte, error) {
	return scanBody(l.store.direct().row(ctx, `SELECT body`+ofRevision+`AND name = $5 ORDER BY id DESC LIMIT 1`,
		l.Repo, l.Number, l.Head, l.Base, Reviews))
}

// SaveAnswer stores one finished review under a key that stands for what was asked.
func (l *Lease) SaveAnswer(ctx context.Context, key string, body []byte) error {
	return l.Save(ctx, answer+key, body)
}

// Answers returns the finished reviews that the job may reuse, by key: those of its revision, back to the last rerun.
func (l *Lease) Answers(ctx context.Context) (map[string][]byte, error) {
	answers := map[string][]byte{}
	err := l.store.direct().each(ctx, func(rows *sql.Rows) error {
		var name string
		var body []byte
		if err := rows.Scan(&name, &body); err != nil {
			return err
		}
		answers[name[len(answer):]] = body
		return nil
	}, `SELECT name, body`+ofRevision+`AND name LIKE '`+answer+`%' AND id >= (
		SELECT coalesce(max(id), 0) FROM jobs WHERE repo = $1 AND number = $2 AND kind = 'rerun' AND id <= $5) ORDER BY id`,
		l.Repo, l.Number, l.Head, l.Base, l.ID)
	return answers, err
}

func scanBody(row *sql.Row) ([]byte, error) {
	var body []byte
	err := row.Scan(&body)
	if errors.Is(err, sql.ErrNoRows) {
		return nil, ErrNotFound
	}
	return body, err
}
