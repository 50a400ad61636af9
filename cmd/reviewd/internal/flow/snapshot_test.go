package flow

import (
	"reflect"
	"strings"
	"testing"

	"github.com/reviewctl/reviewctl/schemas"
)

func TestASnapshotKeepsTheNewestThatFits(t *testing.T) {
	say := func(letter string, n int) schemas.Comment {
		return schemas.Comment{Author: letter, Body: strings.Repeat(letter, n)}
	}
	pull := schemas.Pull{
		Comments: []schemas.Comment{say("a", 500), say("b", 500), say("c", 500), say("d", 5000)},
		Threads:  []schemas.Thread{{ID: "1", Comments: []schemas.Comment{say("e", 10)}}},
	}
	if got := bounded(pull, maxSnapshot); !reflect.DeepEqual(got, pull) {
		t.Errorf("a small discussion became %+v", got)
	}
	want := pull
	want.Comments = []schemas.Comment{{Author: "reviewd", Body: "2 comments and threads are left out for their size."}, say("b", 500), say("c", 500)}
	if got := bounded(pull, 4000); !reflect.DeepEqual(got, want) {
		t.Errorf("a large discussion became %+v", got)
	}
}
