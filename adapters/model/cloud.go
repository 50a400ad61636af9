package model

import (
	_ "embed"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/reviewctl/reviewctl/adapters/text"
)

// googleCredentials names a file, of which the agent gets a copy.
const googleCredentials = "GOOGLE_APPLICATION_CREDENTIALS"

// cloud is an entry of clouds.yaml, which describes the fields.
type cloud struct {
	Name, Adapter, Switch, Prefix, Endpoint string
	Credentials, Settings, Hosts            []string
}

//go:embed clouds.yaml
var cloudsYAML []byte

// chooseCloud leaves a reviewer alone whose own settings say where its model is, or how to get in.
func (r *Reviewer) chooseCloud() error {
	if r.config.BaseURL != "" || r.config.APIKeyEnv != "" || r.config.Login {
		return nil
	}
	var clouds []cloud
	err := yaml.Unmarshal(cloudsYAML, &clouds)
	for _, c := range clouds {
		if c.Adapter == r.config.Adapter && r.chooses(c) {
			r.cloud, r.needs.Keys, r.needs.URLVariable, r.needs.DefaultURL = &c, nil, c.Endpoint, ""
			r.config.Env = slices.Concat(r.config.Env, c.Credentials, c.Settings, []string{c.Endpoint}, strings.Fields(c.Switch))
			break
		}
	}
	return err
}

func (r *Reviewer) chooses(c cloud) bool {
	if c.Switch == "" {
		return strings.HasPrefix(r.config.Model, c.Prefix)
	}
	on, _ := strconv.ParseBool(r.getenv(c.Switch))
	return on
}

func (r *Reviewer) checkCloud() error {
	if !slices.ContainsFunc(r.cloud.Credentials, func(name string) bool { return r.getenv(name) != "" }) {
		return fmt.Errorf("it has no credentials for %s; set %s", r.cloud.Name, strings.Join(r.cloud.Credentials, " or "))
	}
	_, err := r.cloudFile()
	return err
}

// cloudFile reads the file of credentials, if the reviewer has one.
func (r *Reviewer) cloudFile() ([]byte, error) {
	if r.cloud == nil || !slices.Contains(r.cloud.Credentials, googleCredentials) || r.getenv(googleCredentials) == "" {
		return nil, nil
	}
	data, err := text.ReadFile(r.getenv(googleCredentials), maxLoginBytes)
	if err != nil {
		return nil, fmt.Errorf("the file in %s cannot be read: %w", googleCredentials, err)
	}
	if r.holdsForgeToken(string(data)) {
		return nil, fmt.Errorf("the file in %s holds a forge token, which no reviewer may have; give it a service account's key", googleCredentials)
	}
	return data, nil
}

// enterCloud gives the variables and the hosts that a program needs beyond its env.
func (j *Job) enterCloud() (env, hosts []string, err error) {
	if j.cloud == nil {
		return nil, nil, nil
	}
	// The machine's own role is not the reviewer's.
	env = []string{"AWS_EC2_METADATA_DISABLED=true", "METADATA_SERVER_DETECTION=none"}
	for _, host := range j.cloud.Hosts {
		hosts = append(hosts, os.Expand(host, j.getenv))
	}
	data, err := j.cloudFile()
	if data == nil {
		return env, hosts, err
	}
	env = append(env, googleCredentials+"="+filepath.Join(j.workspace.home, "google.json"))
	return env, hosts, j.workspace.write("home/google.json", string(data))
}
