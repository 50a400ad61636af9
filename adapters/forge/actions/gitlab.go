package actions

import (
	"cmp"
	"strconv"
)

// detectGitLab reads a job of GitLab CI, which has variables in place of an event's file.
func detectGitLab(getenv func(string) string) Job {
	job := Job{
		Kind: "gitlab", URL: cmp.Or(getenv("CI_API_V4_URL"), getenv("CI_SERVER_URL")),
		Repo: cmp.Or(getenv("CI_MERGE_REQUEST_PROJECT_PATH"), getenv("CI_PROJECT_PATH")),
	}
	number, _ := strconv.Atoi(getenv("CI_MERGE_REQUEST_IID")) // a branch's pipeline has none
	if number < 1 {
		return job
	}
	job.event = Event{Number: number, Head: getenv("CI_MERGE_REQUEST_SOURCE_BRANCH_SHA"), InFork: job.Repo != getenv("CI_PROJECT_PATH")}
	// With merged results or a train, the job's own commit is a trial merge.
	if getenv("CI_MERGE_REQUEST_EVENT_TYPE") == "detached" {
		job.event.Head = getenv("CI_COMMIT_SHA")
	}
	return job
}
