package document

import (
	"encoding/json"
	"reflect"
	"testing"
	"time"

	"pgregory.net/rapid"
)

type Embedded struct {
	Flag  bool    `json:"flag,omitempty"`
	Ratio float64 `json:"ratio"`
}

type plain struct {
	Embedded
	Name   string         `json:"name,omitempty"`
	Count  *int           `json:"count,omitempty"`
	Inner  Embedded       `json:"inner,omitzero"`
	Items  []Embedded     `json:"items"`
	Words  []string       `json:"words,omitempty"`
	Totals map[string]int `json:"totals,omitempty"`
}

func TestDirectConversionMatchesEncodingJSON(t *testing.T) {
	if layoutOf(reflect.TypeFor[plain]()) == nil {
		t.Fatal("the type is not converted directly")
	}
	rapid.Check(t, func(t *rapid.T) {
		value := rapid.Make[plain]().Draw(t, "value")
		data, err := json.Marshal(value)
		if err != nil {
			t.Skip("JSON has no such number")
		}
		root, err := From(value)
		if err != nil {
			t.Fatal(err)
		}
		var got, want any
		if root.Decode(&got) != nil || json.Unmarshal(data, &want) != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("got %s, want %s", root.AppendJSON(nil), data)
		}
		var stored, unmarshalled plain
		if root.Decode(&stored) != nil || json.Unmarshal(data, &unmarshalled) != nil || !reflect.DeepEqual(stored, unmarshalled) {
			t.Fatalf("got %+v, want %+v", stored, unmarshalled)
		}
	})
}

func TestOtherTypesAreLeftToEncodingJSON(t *testing.T) {
	type tree struct {
		Children []tree `json:"children"`
	}
	type quoted struct {
		Number int `json:"number,string"`
	}
	for _, value := range []any{time.Time{}, json.RawMessage{}, json.Number(""), map[string]any{}, tree{}, quoted{}, struct{ Untagged int }{}} {
		if layoutOf(reflect.TypeOf(value)) != nil {
			t.Errorf("%T is converted directly", value)
		}
	}
}
