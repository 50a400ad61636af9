package words

import "strings"

// stopWords say nothing about a finding: function words, hedges, and the names of reviewing itself.
const stopWords = `
a about above actually after again against all already also although always am among an and another any anything
are aren around as at be because been before being below between both but by can cannot could currently did didn do
does doesn doing don done down during each eg either else etc even ever every for from further get gets had has have
having he her here his how however i ie if in instead into is isn it its itself just let like likely make makes may me
might more most much must my neither new no nor not now of off on once one only onto or other others otherwise our out
over own per perhaps possible possibly potential potentially rather really s same shall she should since so some
something still such t than that the their them then there therefore these they this those though through thus to too
under unless until up upon us use used uses using very via was wasn we well were what when whenever where whereas
whether which while who whose why will with within won would yet you your
bug cause caused causes causing code consider fix issue lead leading leads line lines problem result resulting results

aber auch auf aus bei das dass dem den der des die ein eine einem einen einer für ist kann mit nach nicht oder sich
sind und von wenn werden wird zu zum zur
au aux avec ce dans de du en est et la le les ne par pas peut pour que qui sont sur un une
al como con da el em es las los não para por puede se um uma una che di il
в для если и из к может на не но по при с что это`

// commonWords occur in findings of every sort, so that sharing them proves little.
const commonWords = `add call case change check condition error fail file function handle missing need parameter path return
run set value variable wrong`

// synonyms holds one meaning a line.
const synonyms = `nil null none undefined nullptr npe
panic crash
ignore unchecked swallow discard unhandled suppress silently silent
error err exception
fail failure
missing lack absent omit without never forget
race racy concurrent concurrently unsynchronized concurrency
lock mutex
unused dead unreachable
duplicate duplicated duplication redundant
wrong incorrect invalid
delete remove removal deletion
check validate verify validation guard verification
hardcoded hardcode
secret credential password
doc documentation document docstring godoc
config configuration configure
dir directory folder
parameter param argument arg
function func method
variable var
init initialize initialise initialization
context ctx
compare comparison
divide division
expire expiry expiration
stale outdated obsolete
typo misspell misspelling misspelt
unbounded unlimited
deref dereference
sanitize sanitise escape unsanitized unescaped
test coverage untested`

// Defects is a set of well-known sorts of defect, one bit for each.
type Defects uint32

// ignoredError is the first of the defects. It is also named by two common words together, as in "error not checked".
const ignoredError Defects = 1

// defects holds one sort of defect a line. A word stands for its synonyms too.
const defects = `ignore errcheck
nil deref pointer
race atomic toctou lock deadlock thread
leak unclosed close release
injection inject sanitize concatenate interpolate
sql
xss
traversal
divide
crypto cryptographic cipher weak
overflow underflow bounds
timeout deadline hang forever
auth authentication authorization authorisation unauthenticated unauthorized permission
hardcoded
unused ineffectual
duplicate
test
doc comment readme typo
slow quadratic performance inefficient allocation
log`

type lexicon struct {
	stop, common map[string]bool
	meaning      map[string]string
	defects      map[string]Defects
}

var english = newLexicon()

func newLexicon() *lexicon {
	l := &lexicon{map[string]bool{}, map[string]bool{}, map[string]string{}, map[string]Defects{}}
	for word := range strings.FieldsSeq(stopWords) {
		l.stop[word] = true
	}
	for line := range strings.Lines(synonyms) {
		group := strings.Fields(line)
		for _, word := range group {
			l.meaning[stem(word)] = stem(group[0])
		}
	}
	for word := range strings.FieldsSeq(commonWords) {
		l.common[l.root(word)] = true
	}
	for i, line := range strings.Split(defects, "\n") {
		for word := range strings.FieldsSeq(line) {
			l.defects[l.root(word)] |= 1 << i
		}
	}
	return l
}

// root reduces a lower-case word to the form that it shares with its inflections and synonyms.
func (l *lexicon) root(word string) string {
	word = stem(word)
	if meaning, ok := l.meaning[word]; ok {
		return meaning
	}
	return word
}
