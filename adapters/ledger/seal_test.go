package ledger

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/reviewctl/reviewctl/schemas"
)

var division = finding("d1000001")

func finding(id string) schemas.ReportFinding {
	return schemas.ReportFinding{
		ID: id, Label: "I1", Title: "Title of " + id, Severity: schemas.Important, Status: schemas.Open, Blocking: true,
		Locations: []schemas.Place{}, Trail: []schemas.Step{},
		Sources: []schemas.Source{{Reviewer: "model", Kind: schemas.KindModel, Title: "Title of " + id, Severity: schemas.Important, Fingerprint: id + id}},
	}
}

func with(status schemas.Status, f schemas.ReportFinding) schemas.ReportFinding {
	f.Status, f.Blocking = status, false
	return f
}

func report(head string, findings ...schemas.ReportFinding) *schemas.Report {
	return &schemas.Report{Verdict: schemas.MergeWithFixes, Findings: findings, Change: &schemas.ChangeSummary{Head: head}}
}

// noise does not compress.
func noise(seed, size int) string {
	var s strings.Builder
	for s.Len() < size {
		fmt.Fprintf(&s, "%x", sha256.Sum256(fmt.Append(nil, seed, s.Len())))
	}
	return s.String()[:size]
}

func many(n int) []schemas.ReportFinding {
	var list []schemas.ReportFinding
	for i := range n {
		f := finding(noise(i, 8))
		f.Title, f.Body = noise(-i, 60), noise(i+n, 400)
		list = append(list, f)
	}
	return list
}

func ledgerOf(findings ...schemas.ReportFinding) *schemas.Ledger {
	return extend(schemas.NewLedger(), report("head", findings...))
}

func zipped(data string) string {
	var packed bytes.Buffer
	zip := gzip.NewWriter(&packed)
	_, _ = zip.Write([]byte(data))
	_ = zip.Close()
	return sealFormat + " " + base64.StdEncoding.EncodeToString(packed.Bytes())
}

func TestALedgerIsBelievedOnlyWhenItIsSound(t *testing.T) {
	plain, signed := Seal{Pull: "7#1"}, Seal{Pull: "7#1", Key: "key"}
	by := func(s Seal) string {
		sealed, _ := s.Pack(Contents{Ledger: ledgerOf(division)})
		return sealed
	}
	for _, c := range []struct {
		reader     Seal
		text, want string
	}{
		{plain, by(plain), ""},
		{signed, by(signed), ""},
		{plain, by(signed), ""},
		{signed, by(plain), "not signed"},
		{signed, by(Seal{Pull: "7#1", Key: "other"}), "wrong signature"},
		{signed, by(Seal{Pull: "7#2", Key: "key"}), "another pull request"},
		{plain, by(Seal{Pull: "8#1"}), "another pull request"},
		{plain, by(plain)[:80], "damaged"},
		{plain, strings.Replace(by(plain), "v1", "v2", 1), "another version"},
		{plain, zipped(strings.Repeat(" ", 30<<20)), "expands"},
		{plain, zipped(`{"pull":"7#1"}`), "damaged"},
		{plain, zipped(`{"pull":"7#1","ledger":{"schema":"reviewctl/ledger/v1"}}`), "damaged"},
	} {
		m, err := c.reader.Open(c.text)
		if c.want == "" && (err != nil || !reflect.DeepEqual(m.Ledger, ledgerOf(division))) || !strings.Contains(fmt.Sprint(err), c.want) {
			t.Errorf("opening %.60q: got %v, want %q", c.text, err, c.want)
		}
	}
}

func TestDecisionsDoNotTravel(t *testing.T) {
	s, l := Seal{}, ledgerOf(division)
	l.Decisions = []schemas.Decision{{Finding: division.ID, Status: schemas.Declined}}
	packed, _ := s.Pack(Contents{Ledger: l})
	if e, err := unpack(strings.Fields(packed)[1]); err != nil || bytes.Contains(e.Ledger, []byte("declined")) {
		t.Errorf("published %s, %v", e.Ledger, err)
	}
	planted, _ := s.seal(Contents{Ledger: l}, usualShare)
	if m, err := s.Open(planted); err != nil || len(m.Ledger.Decisions) > 0 {
		t.Errorf("read %+v, %v", m.Ledger, err)
	}
}

func TestTrimmingKeepsBlockersAndDecisionsAndRevivesNothing(t *testing.T) {
	states := []schemas.Status{schemas.Open, schemas.Open, schemas.Fixed, schemas.Declined, schemas.Dropped}
	pool := many(300)
	rapid.Check(t, func(t *rapid.T) {
		l, size := schemas.NewLedger(), rapid.SampledFrom([]int{1, 10, 40, 300}).Draw(t, "size")
		for n := range rapid.IntRange(1, 3).Draw(t, "rounds") {
			round := ledgerOf(pool[rapid.IntRange(0, size-1).Draw(t, "from"):size]...).Rounds[0]
			round.Number, round.Seen = n+1, noise(n, size*100)
			for i := range round.Findings {
				e := &round.Findings[i]
				e.Status = rapid.SampledFrom(states).Draw(t, "status")
				e.Blocking, e.Anchors = e.Status == schemas.Open && i%5 > 0, []schemas.Anchor{{Path: "a.go", Code: noise(i, 16)}}
			}
			l.Rounds = append(l.Rounds, round)
		}
		original, _ := json.Marshal(l)
		packed, _ := Seal{}.Pack(Contents{Ledger: l})
		m, err := Seal{}.Open(packed)
		if now, _ := json.Marshal(l); err != nil || !bytes.Equal(now, original) {
			t.Fatalf("packing failed or changed its argument: %v", err)
		}
		kept := byID(latest(m.Ledger))
		for _, w := range latest(l) {
			got, known := kept[w.ID]
			if known && got.Status != w.Status || (blocks(w) || w.Status == schemas.Declined) && (!known || blocks(got) != blocks(w) ||
				got.Title != w.Title || got.Severity != w.Severity || !reflect.DeepEqual(got.Anchors, w.Anchors) || !reflect.DeepEqual(got.Sources, w.Sources)) {
				t.Fatalf("finding %s (%s) was lost or changed", w.ID, w.Status)
			}
		}
	})
}

func TestATrimmedLedgerStillKnowsWhatWasFixedAndHeard(t *testing.T) {
	l, crowd := schemas.NewLedger(), many(60)
	for n, f := range []schemas.ReportFinding{division, division, with(schemas.Fixed, division), with(schemas.Fixed, division)} {
		round := ledgerOf(f).Rounds[0]
		round.Number, round.Findings[0].Anchors = n+1, []schemas.Anchor{{Path: "a.go", Code: noise(n, 16)}}
		for i, other := range crowd {
			other.Body = noise(1000*n+i, 400)
			round.Findings = append(round.Findings, schemas.Entry{ReportFinding: other})
		}
		l.Rounds = append(l.Rounds, round)
	}
	l.Heard = map[string]schemas.FirstSeen{"comment-7": {Round: 1, Severity: schemas.Important}}
	packed, _ := Seal{}.Pack(Contents{Ledger: l})
	m, err := Seal{}.Open(packed)
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, round := range m.Ledger.Rounds {
		for _, e := range round.Findings {
			if e.ID == division.ID {
				got = append(got, fmt.Sprint(round.Number, " ", e.Status, " ", e.Anchors[0].Code))
			}
		}
	}
	if want := []string{"2 open " + noise(1, 16), "4 fixed " + noise(3, 16)}; !reflect.DeepEqual(got, want) || !reflect.DeepEqual(m.Ledger.Heard, l.Heard) {
		t.Errorf("got %q and %v, want %q and %v", got, m.Ledger.Heard, want, l.Heard)
	}
}

func TestTrimmingKeepsTheEntryFromWhichABlockerReturns(t *testing.T) {
	abridged, letThrough := division, with(schemas.Open, division)
	abridged.Sources, letThrough.Carried = []schemas.Source{}, true
	for _, last := range []schemas.ReportFinding{with(schemas.Fixed, division), letThrough} {
		l := schemas.NewLedger()
		for _, f := range []schemas.ReportFinding{division, abridged, last} {
			l.Rounds = append(l.Rounds, ledgerOf(f).Rounds[0])
		}
		dropSuperseded(l)
		if first := l.Rounds[0].Findings; len(first) != 1 || !first[0].Blocking || len(first[0].Sources) == 0 {
			t.Errorf("before it was %s, the ledger holds %+v", last.Status, first)
		}
	}
}

func TestAReviewThatWasPaidForOutlastsOldDetails(t *testing.T) {
	for hash, want := range map[string]int{"abc": 1, "": 0} {
		l := ledgerOf(many(30)...)
		for i := range l.Rounds[0].Findings {
			l.Rounds[0].Findings[i].Body = noise(i, 3000)
		}
		l.Rounds[0].Reviews = []schemas.Review{{Reviewer: schemas.Reviewer{Name: "a"}, Findings: []schemas.Finding{}, InputHash: hash}}
		packed, _ := Seal{}.Pack(Contents{Ledger: l})
		if m, err := (Seal{}).Open(packed); err != nil || len(m.Ledger.Rounds[0].Reviews) != want {
			t.Errorf("with the hash %q, %d reviews should be left: %v", hash, want, err)
		}
	}
}

func TestADecisionKeepsWhenItWasFirstSeen(t *testing.T) {
	file, published := ledgerOf(division), ledgerOf(division)
	file.Heard = map[string]schemas.FirstSeen{"comment-1": {Round: 2, Severity: schemas.Critical}, "local 0": {Round: 1}}
	published.Heard = map[string]schemas.FirstSeen{"comment-1": {Round: 1, Severity: schemas.Important}, "comment-2": {Round: 1}}
	want := map[string]schemas.FirstSeen{"comment-1": published.Heard["comment-1"], "comment-2": {Round: 1}, "local 0": {Round: 1}}
	for _, round := range []int{1, 2} {
		published.Rounds[0].Number = round
		next, _ := Carry(published, file, report("head", division))
		if later := Later(file, published); !reflect.DeepEqual(later.Heard, want) || !reflect.DeepEqual(next.Heard, want) {
			t.Errorf("judged with %v and published %v, want %v", later.Heard, next.Heard, want)
		}
	}
	if next, _ := Carry(published, nil, report("head")); !reflect.DeepEqual(next.Heard, published.Heard) {
		t.Errorf("a report without a ledger left %v", next.Heard)
	}
}

func FuzzOpenLedger(f *testing.F) {
	data, _ := json.Marshal(ledgerOf(division))
	f.Add(`{"pull":"","ledger":` + string(data) + `}`)
	f.Add(`{"loss":{"cause":"x"},"ledger":null}`)
	f.Add(zipped("{}"))
	f.Fuzz(func(t *testing.T, text string) {
		for _, body := range []string{text, zipped(text)} {
			if m, err := (Seal{}).Open(body); err == nil && (m.Ledger == nil || len(m.Ledger.Decisions) > 0) {
				t.Errorf("opened %+v", m)
			}
			if _, err := (Seal{Key: "unknown to the fuzzer"}).Open(body); err == nil {
				t.Error("a forged ledger was believed")
			}
		}
	})
}

func TestALedgerWithoutItsReviewsStillKnowsWhatRulesOutAMerge(t *testing.T) {
	l := ledgerOf(division)
	l.Rounds[0].Reviews = []schemas.Review{
		{Reviewer: schemas.Reviewer{Name: "ann"}, Status: schemas.Failed, Problems: schemas.Problems{{Message: "cut off", LostFinding: true}}},
		{Reviewer: schemas.Reviewer{Name: "bob"}, Verdict: schemas.RequestChanges, Summary: noise(1, 2*usualShare)},
	}
	packed, _ := Seal{}.Pack(Contents{Ledger: l})
	m, err := Seal{}.Open(packed)
	if err != nil {
		t.Fatal(err)
	}
	left := m.Ledger.Rounds[0].Reviews
	if len(left) != 2 || len(left[0].Problems) != 1 || !left[0].Problems[0].LostFinding || left[1].Verdict != schemas.RequestChanges || left[1].Summary != "" {
		t.Errorf("the reviews are %.200v", left)
	}
}

func TestALedgerWithoutItsReviewsStillKnowsWhoDidNotFinish(t *testing.T) {
	l := ledgerOf(division)
	review := func(name string, status schemas.ReviewStatus) schemas.Review {
		return schemas.Review{Reviewer: schemas.Reviewer{Name: name}, Status: status, Summary: noise(len(name), usualShare), Findings: []schemas.Finding{}}
	}
	l.Rounds[0].Reviews = []schemas.Review{review("ann", schemas.Failed), review("ann", schemas.Complete), review("bobby", schemas.Partial)}
	packed, _ := Seal{}.Pack(Contents{Ledger: l})
	m, err := Seal{}.Open(packed)
	if err != nil {
		t.Fatal(err)
	}
	if left := m.Ledger.Rounds[0].Reviews; len(left) != 1 || left[0].Reviewer.Name != "bobby" || left[0].Status != schemas.Partial || left[0].Summary != "" {
		t.Errorf("the reviews are %.200v", left)
	}
}
