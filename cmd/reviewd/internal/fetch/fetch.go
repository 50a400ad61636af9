// Package fetch gets a pull request from the forge, and proves that it got the head that was queued.
package fetch

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/reviewctl/reviewctl/cmd/reviewd/internal/store"
)

// errOtherHead means that the forge's ref for the pull request is not at the queued head.
var errOtherHead = errors.New("the forge serves another head than the one that was queued")

// The refs that a fetch fills. They are branches so that a clone takes them along.
const (
	headRef = "refs/heads/head"
	baseRef = "refs/heads/base"
)

// Fetcher keeps one bare copy of each repository, so that a job fetches only what is new.
type Fetcher struct {
	dir, forgeURL string
	pullRef       func(number int) string
	token         func(ctx context.Context, repo string) (string, error)

	mu     sync.Mutex
	copies map[string]*localCopy
}

type localCopy struct {
	dir  string
	turn chan struct{}
	used time.Time
}

// New returns a fetcher that keeps its copies in dir, which nothing else may use. Addresses are built from
// forgeURL alone, never from what an event or the API says.
func New(dir, forgeURL string, pullRef func(number int) string, token func(ctx context.Context, repo string) (string, error)) *Fetcher {
	return &Fetcher{dir: dir, forgeURL: forgeURL, pullRef: pullRef, token: token, copies: map[string]*localCopy{}}
}

// Fetch makes a bare repository in into, whose HEAD is the revision's head. It returns the tip of the base branch.
func (f *Fetcher) Fetch(ctx context.Context, pull store.Pull, at store.Revision, into string) (string, error) {
	if _, err := git(ctx, f.dir, nil, "check-ref-format", "refs/heads/"+at.Base); err != nil {
		return "", fmt.Errorf("checking the name of the base branch %q: %w", at.Base, err)
	}
	local := f.copyOf(pull.Repo)
	select {
	case local.turn <- struct{}{}:
		defer func() { local.used = time.Now(); <-local.turn }()
	case <-ctx.Done():
		return "", context.Cause(ctx)
	}
	if err := f.update(ctx, local.dir, pull, at); err != nil {
		// An interrupted git can leave locks behind.
		return "", errors.Join(err, os.RemoveAll(local.dir))
	}
	if _, err := git(ctx, f.dir, localOnly, "clone", "--quiet", "--bare", "--local", "--template=", "--", local.dir, into); err != nil {
		return "", err
	}
	tips, err := git(ctx, into, nil, "rev-parse", "HEAD^{commit}", baseRef+"^{commit}")
	if err != nil {
		return "", err
	}
	head, base, _ := strings.Cut(tips, "\n")
	if head != at.Head {
		return "", fmt.Errorf("%w: %.12s, not %.12s", errOtherHead, head, at.Head)
	}
	return base, nil
}

func (f *Fetcher) copyOf(repo string) *localCopy {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.copies[repo] == nil {
		f.copies[repo] = &localCopy{dir: filepath.Join(f.dir, "repo"+strconv.Itoa(len(f.copies))), turn: make(chan struct{}, 1)}
	}
	return f.copies[repo]
}

func (f *Fetcher) update(ctx context.Context, dir string, pull store.Pull, at store.Revision) error {
	if _, err := os.Stat(dir); err != nil {
		format := "sha1"
		if len(at.Head) == 64 {
			format = "sha256"
		}
		_, err := git(ctx, f.dir, nil, "init", "--quiet", "--bare", "--template=", "--initial-branch=head", "--object-format="+format, dir)
		if err != nil {
			return err
		}
	}
	token, err := f.token(ctx, pull.Repo)
	if err != nil {
		return err
	}
	address := f.forgeURL + "/" + pull.Repo + ".git"
	_, err = git(ctx, dir, remote(address, token), "fetch", "--quiet", "--no-tags", "--no-recurse-submodules", "--no-write-fetch-head",
		"--", address, "+"+f.pullRef(pull.Number)+":"+headRef, "+refs/heads/"+at.Base+":"+baseRef)
	return err
}

// Prune deletes the copies that no job has used for as long as idle.
func (f *Fetcher) Prune(idle time.Duration) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	var faults []error
	for _, local := range f.copies {
		select {
		case local.turn <- struct{}{}:
			if time.Since(local.used) > idle {
				faults = append(faults, os.RemoveAll(local.dir))
			}
			<-local.turn
		default:
		}
	}
	return errors.Join(faults...)
}
