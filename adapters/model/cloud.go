package model

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/reviewctl/reviewctl/adapters/text"
)

// googleCredentials names a file, of which the agent gets a copy.
const googleCredentials = "GOOGLE_APPLICATION_CREDENTIALS"

// cloud is a way for an agent to reach its models on Bedrock or Vertex AI, by the agent's own settings.
type cloud struct {
	name, adapter string
	// The agent chooses it by a variable that is switched on, or by the start of the model's name.
	switchVariable, modelPrefix string
	// One of the credentials must be set. The agent gets them and the settings.
	credentials, settings []string
	urlVariable           string
	// hosts may name variables.
	hosts []string
}

var (
	awsCredentials = []string{"AWS_BEARER_TOKEN_BEDROCK", "AWS_ACCESS_KEY_ID"}
	awsSettings    = []string{"AWS_REGION", "AWS_SECRET_ACCESS_KEY", "AWS_SESSION_TOKEN"}
	awsHosts       = []string{"bedrock-runtime.${AWS_REGION}.amazonaws.com", "bedrock.${AWS_REGION}.amazonaws.com"}
	googleSettings = []string{"GOOGLE_CLOUD_PROJECT", "GOOGLE_CLOUD_LOCATION"}
)

func googleHosts(region string) []string {
	return []string{"oauth2.googleapis.com", "aiplatform.googleapis.com", "${" + region + "}-aiplatform.googleapis.com"}
}

var clouds = []cloud{{
	name: "Bedrock", adapter: "claude", switchVariable: "CLAUDE_CODE_USE_BEDROCK", urlVariable: "ANTHROPIC_BEDROCK_BASE_URL",
	credentials: slices.Concat(awsCredentials, []string{"CLAUDE_CODE_SKIP_BEDROCK_AUTH"}), settings: awsSettings, hosts: awsHosts,
}, {
	name: "Vertex AI", adapter: "claude", switchVariable: "CLAUDE_CODE_USE_VERTEX", urlVariable: "ANTHROPIC_VERTEX_BASE_URL",
	credentials: []string{googleCredentials, "CLAUDE_CODE_SKIP_VERTEX_AUTH"},
	settings:    []string{"ANTHROPIC_VERTEX_PROJECT_ID", "CLOUD_ML_REGION"}, hosts: googleHosts("CLOUD_ML_REGION"),
}, {
	name: "Vertex AI", adapter: "gemini", switchVariable: "GOOGLE_GENAI_USE_VERTEXAI", urlVariable: "GOOGLE_VERTEX_BASE_URL",
	credentials: []string{googleCredentials, "GOOGLE_API_KEY"}, settings: googleSettings, hosts: googleHosts("GOOGLE_CLOUD_LOCATION"),
}, {
	name: "Bedrock", adapter: "opencode", modelPrefix: "amazon-bedrock/", urlVariable: "AMAZON_BEDROCK_BASE_URL",
	credentials: awsCredentials, settings: awsSettings, hosts: awsHosts,
}, {
	name: "Vertex AI", adapter: "opencode", modelPrefix: "google-vertex", urlVariable: "GOOGLE_VERTEX_BASE_URL",
	credentials: []string{googleCredentials}, settings: googleSettings, hosts: googleHosts("GOOGLE_CLOUD_LOCATION"),
}}

// chooseCloud leaves a reviewer alone whose own settings say where its model is, or how to get in.
func (r *Reviewer) chooseCloud() {
	if r.config.BaseURL != "" || r.config.APIKeyEnv != "" || r.config.Login {
		return
	}
	at := slices.IndexFunc(clouds, func(c cloud) bool {
		if c.adapter != r.config.Adapter || c.modelPrefix != "" {
			return c.adapter == r.config.Adapter && strings.HasPrefix(r.config.Model, c.modelPrefix)
		}
		on, _ := strconv.ParseBool(r.getenv(c.switchVariable))
		return on
	})
	if at < 0 {
		return
	}
	r.cloud = &clouds[at]
	r.needs.Keys, r.needs.URLVariable, r.needs.DefaultURL = nil, r.cloud.urlVariable, ""
	r.config.Env = slices.Concat(r.config.Env, r.cloud.credentials, r.cloud.settings, []string{r.cloud.urlVariable})
	if r.cloud.switchVariable != "" {
		r.config.Env = append(r.config.Env, r.cloud.switchVariable)
	}
}

func (r *Reviewer) checkCloud() error {
	if !slices.ContainsFunc(r.cloud.credentials, func(name string) bool { return r.getenv(name) != "" }) {
		return fmt.Errorf("it has no credentials for %s; set %s", r.cloud.name, strings.Join(r.cloud.credentials, " or "))
	}
	_, err := r.cloudFile()
	return err
}

// cloudFile reads the file of credentials, if the reviewer has one.
func (r *Reviewer) cloudFile() ([]byte, error) {
	if r.cloud == nil || !slices.Contains(r.cloud.credentials, googleCredentials) || r.getenv(googleCredentials) == "" {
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
	for _, host := range j.cloud.hosts {
		hosts = append(hosts, os.Expand(host, j.getenv))
	}
	data, err := j.cloudFile()
	if data == nil {
		return env, hosts, err
	}
	env = append(env, googleCredentials+"="+filepath.Join(j.workspace.home, "google.json"))
	return env, hosts, j.workspace.write("home/google.json", string(data))
}
