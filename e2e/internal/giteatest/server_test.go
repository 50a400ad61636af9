//go:build e2e && unix

package giteatest

import (
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"syscall"
	"testing"
)

func TestTheServerEndsWithAKilledTest(t *testing.T) {
	const role = "GITEATEST_DIE"
	if os.Getenv(role) != "" {
		server := Start(t)
		fmt.Println(server.URL, server.dir)
		check(t, syscall.Kill(os.Getpid(), syscall.SIGKILL))
	}
	cmd := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	cmd.Env = append(os.Environ(), role+"=1")
	output, _ := cmd.Output()
	var address, dir string
	if _, err := fmt.Sscanf(string(output), "http://%s %s", &address, &dir); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	Eventually(t, "the server's folder to go", func() bool {
		_, err := os.Stat(dir)
		return os.IsNotExist(err)
	})
	if status, _ := send(t, http.DefaultClient, request(t, http.MethodGet, "http://"+address+"/api/healthz", nil)); status != 0 {
		t.Errorf("the server still answers, with %d", status)
	}
}

func TestPlaysAPullRequest(t *testing.T) {
	server := Start(t)
	owner, writer := server.User(t, "owner"), server.User(t, "writer")
	repo := owner.Repo(t, "app", map[string]string{"a.txt": "one\n"})
	repo.Grant(t, writer, "write")
	repo.Require(t, "ci")
	pull := repo.Pull(t, writer, "topic", map[string]string{"a.txt": "two\n"})
	head := pull.Push(t, map[string]string{"a.txt": "three\n"})
	owner.API(t, "POST", pull.Path("pulls")+"/reviews", Object{"event": "COMMENT", "comments": []Object{{"path": "a.txt", "new_position": 1, "body": "Why?"}}}, nil)
	first := pull.Reviews(t, owner)[0].Comments[0]
	pull.Reply(t, writer, first, "Because.")
	pull.Resolve(t, owner, first)
	if got := pull.Reviews(t, owner)[0].Comments; len(got) != 2 {
		t.Errorf("the thread is %+v, want a comment and a reply", got)
	}
	for _, state := range []string{"pending", "failure", "success"} {
		owner.API(t, "POST", "/repos/"+repo.Name+"/statuses/"+head, Object{"state": state, "context": "ci"}, nil)
		if got := repo.Status(t, head, "ci").State; got != state {
			t.Errorf("the status is %q, want %q", got, state)
		}
		if refusal := pull.Merge(t, writer); (refusal == "") != (state == "success") {
			t.Errorf("merging with the status %s: %q", state, refusal)
		}
	}
}
