package authoring

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/reviewctl/reviewctl/examples/ci"
)

// Where the example workflows get reviewctl.
const (
	ExampleRepo    = "your-org/reviewctl"
	ExampleVersion = "v1.0.0"
)

// CI says which workflows to write.
type CI struct {
	// Kind is github, forgejo, gitea or gitlab.
	Kind string
	// Forks and Enterprise are for GitHub: pull requests from forks, and Enterprise Server.
	Forks, Enterprise bool
	// Repo and Version name the copy of reviewctl that the workflows run.
	Repo, Version string
	// Pipeline is the project's .gitlab-ci.yml, if it has one.
	Pipeline []byte
}

var (
	repoName    = regexp.MustCompile(`^\w[\w.-]*(/\w[\w.-]*)+$`)
	versionName = regexp.MustCompile(`^\w[\w.+/-]*$`)
)

// Workflows returns the examples for a CI system, named from the root of the repository.
func (c CI) Workflows() ([]File, error) {
	var names [][2]string
	switch {
	case !repoName.MatchString(c.Repo) || !versionName.MatchString(c.Version):
		return nil, fmt.Errorf("%q does not name a copy of reviewctl; write OWNER/NAME@VERSION", c.Repo+"@"+c.Version)
	case c.Kind == "github" && c.Forks:
		names = [][2]string{{"github-forks.yml", ".github/workflows/review.yml"}, {"github-forks-relay.yml", ".github/workflows/review-relay.yml"}}
	case c.Kind == "github":
		names = [][2]string{{"github.yml", ".github/workflows/review.yml"}}
	case c.Forks || c.Enterprise:
		return nil, errors.New("--forks and --enterprise go with --ci github")
	case c.Kind == "forgejo" || c.Kind == "gitea":
		names = [][2]string{{"forgejo.yml", "." + c.Kind + "/workflows/review.yml"}}
	case c.Kind == "gitlab":
		names = [][2]string{{"gitlab.yml", GitLabJobs}}
	default:
		return nil, fmt.Errorf("there are no workflows for %q; choose github, forgejo, gitea or gitlab", c.Kind)
	}
	changes := []string{ExampleRepo, c.Repo, ExampleVersion, c.Version, "stage: test", "stage: " + gitLabStage(c.Pipeline)}
	if c.Enterprise { // which lacks the storage that the later versions use
		changes = append(changes, "-artifact@v4", "-artifact@v3")
	}
	var files []File
	for _, name := range names {
		example, err := ci.Files.ReadFile(name[0])
		if err != nil {
			return nil, err
		}
		files = append(files, File{name[1], []byte(strings.NewReplacer(changes...).Replace(string(example)))})
	}
	return files, nil
}

// GitLabJobs is the file that a project's .gitlab-ci.yml includes.
const GitLabJobs = ".gitlab/reviewctl.yml"

// GitLabPipeline is the .gitlab-ci.yml of a project that had none.
func GitLabPipeline() File {
	return File{".gitlab-ci.yml", []byte("include:\n  - local: " + GitLabJobs + "\n")}
}

// gitLabStage picks one of a pipeline's stages. GitLab starts no pipeline whose jobs are all in .pre or .post.
func gitLabStage(pipeline []byte) string {
	var config struct{ Stages []string }
	// A header may come first. A list that cannot be read leaves GitLab's default stages.
	for decoder := yaml.NewDecoder(bytes.NewReader(pipeline)); decoder.Decode(&config) == nil; {
		stages := slices.DeleteFunc(slices.Clone(config.Stages), func(stage string) bool { return stage == ".pre" || stage == ".post" })
		if len(stages) > 0 && !slices.Contains(stages, "test") {
			return strconv.Quote(stages[0])
		}
	}
	return "test"
}
