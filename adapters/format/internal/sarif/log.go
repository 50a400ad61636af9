package sarif

import (
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/reviewctl/reviewctl/adapters/format/internal/reading"
)

// These types hold the parts of SARIF 2.1.0 that bear on a verdict. An index is a pointer because 0 is an index.
// go-sarif's types would not do: they read a missing index as 0, and one bad result would lose all the others.

type log struct {
	Version  string         `json:"version"`
	Runs     runs           `json:"runs"`
	Findings jsontext.Value `json:"findings"`
}

// runs is decoded only as far as the limits, which are for the whole log.
type runs []*run

// UnmarshalJSONFrom implements json.UnmarshalerFrom.
func (rs *runs) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	results := 0
	_, err := reading.EachElement(dec, func() error {
		if len(*rs) > maxRuns {
			return dec.SkipValue()
		}
		r := &run{}
		err := json.UnmarshalDecode(dec, r)
		if results += len(r.Results); results > reading.MaxResults {
			return reading.ErrTooMany
		}
		*rs = append(*rs, r)
		return err
	})
	return err
}

type run struct {
	Tool struct {
		Driver     component    `json:"driver"`
		Extensions []*component `json:"extensions"`
	} `json:"tool"`
	Invocations []invocation                `json:"invocations"`
	Bases       map[string]artifactLocation `json:"originalUriBaseIds"`
	Artifacts   []*artifact                 `json:"artifacts"`
	External    map[string]any              `json:"externalPropertyFileReferences"`
	Results     reading.List[result]        `json:"results"`
}

// externalPart names the first part of a run that is in another file and bears on the verdict, or returns "".
func (r *run) externalPart() string {
	for _, part := range []string{"results", "invocations", "driver", "extensions"} {
		if list, isList := r.External[part].([]any); len(list) > 0 || !isList && r.External[part] != nil {
			return part
		}
	}
	return ""
}

type artifact struct {
	Location artifactLocation `json:"location"`
	Parent   *int             `json:"parentIndex"`
	Roles    []string         `json:"roles"`
}

// isFolder looks at no more roles than SARIF has, since it is asked for each result.
func (a *artifact) isFolder() bool {
	return strings.HasSuffix(a.Location.URI, "/") || slices.Contains(a.Roles[:min(len(a.Roles), 32)], "directory")
}

type component struct {
	Name          string             `json:"name"`
	GUID          string             `json:"guid"`
	Rules         []*descriptor      `json:"rules"`
	Notifications []*descriptor      `json:"notifications"`
	Messages      map[string]message `json:"globalMessageStrings"`
}

type descriptor struct {
	ID            string             `json:"id"`
	GUID          string             `json:"guid"`
	HelpURI       string             `json:"helpUri"`
	Description   *message           `json:"shortDescription"`
	Configuration configuration      `json:"defaultConfiguration"`
	Messages      map[string]message `json:"messageStrings"`
	Properties    properties         `json:"properties"`
}

type configuration struct {
	Level string `json:"level"`
}

type reference struct {
	ID        string `json:"id"`
	Index     *int   `json:"index"`
	GUID      string `json:"guid"`
	Component *struct {
		Name  string `json:"name"`
		Index *int   `json:"index"`
		GUID  string `json:"guid"`
	} `json:"toolComponent"`
}

type invocation struct {
	Successful    *bool           `json:"executionSuccessful"`
	Rules         []override      `json:"ruleConfigurationOverrides"`
	Notices       []override      `json:"notificationConfigurationOverrides"`
	Execution     []*notification `json:"toolExecutionNotifications"`
	Configuration []*notification `json:"toolConfigurationNotifications"`
}

type override struct {
	Descriptor    reference     `json:"descriptor"`
	Configuration configuration `json:"configuration"`
}

type notification struct {
	Level      string    `json:"level"`
	Message    message   `json:"message"`
	Descriptor reference `json:"descriptor"`
}

type message struct {
	Text      string   `json:"text"`
	Markdown  string   `json:"markdown"`
	ID        string   `json:"id"`
	Arguments []string `json:"arguments"`
}

type result struct {
	RuleID        string            `json:"ruleId"`
	RuleIndex     *int              `json:"ruleIndex"`
	Rule          *reference        `json:"rule"`
	Kind          string            `json:"kind"`
	Level         string            `json:"level"`
	Message       message           `json:"message"`
	Locations     []location        `json:"locations"`
	Related       []location        `json:"relatedLocations"`
	Target        *artifactLocation `json:"analysisTarget"`
	BaselineState string            `json:"baselineState"`
	Suppressions  []suppression     `json:"suppressions"`
	Fixes         []fix             `json:"fixes"`
	Properties    properties        `json:"properties"`
	Provenance    struct {
		Invocation *int `json:"invocationIndex"`
	} `json:"provenance"`
}

type location struct {
	Physical *struct {
		Artifact artifactLocation `json:"artifactLocation"`
		Region   region           `json:"region"`
	} `json:"physicalLocation"`
	Message *message `json:"message"`
}

type artifactLocation struct {
	URI   string `json:"uri"`
	Base  string `json:"uriBaseId"`
	Index *int   `json:"index"`
}

type region struct {
	StartLine   reading.Int `json:"startLine"`
	StartColumn reading.Int `json:"startColumn"`
	EndLine     reading.Int `json:"endLine"`
	EndColumn   reading.Int `json:"endColumn"`
}

type suppression struct {
	Kind          string `json:"kind"`
	Status        string `json:"status"`
	State         string `json:"state"` // the name in drafts, which some tools keep
	Justification string `json:"justification"`
}

type fix struct {
	Description *message `json:"description"`
	Changes     []struct {
		Artifact     artifactLocation `json:"artifactLocation"`
		Replacements []struct {
			Deleted  region `json:"deletedRegion"`
			Inserted struct {
				Text string `json:"text"`
			} `json:"insertedContent"`
		} `json:"replacements"`
	} `json:"artifactChanges"`
}
