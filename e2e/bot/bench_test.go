//go:build e2e && linux

package bot

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/reviewctl/reviewctl/e2e/internal/giteatest"
)

const (
	benchPulls   = 100
	benchSenders = 16
	// Each pull request gets this many different deliveries, and four repeats: two under the old id, two under a new one.
	benchDistinct = 6
	benchDeadline = 20 * time.Minute
)

// BenchmarkDeliveries sends 1,000 deliveries at once for pull requests on a real Gitea, and waits for every verdict.
func BenchmarkDeliveries(b *testing.B) {
	site := startSite(b)
	for _, deployment := range deployments {
		b.Run(deployment.name, func(b *testing.B) {
			if b.N != 1 {
				b.Fatal("run this with -benchtime 1x")
			}
			repo := site.repo(b, nil)
			heads, deliveries := seed(b, site, repo)
			c := newCluster(b, site.URL, deployment.instances, object{"review_on": []string{"open", "push"}, "timeouts": object{}}, "REVIEWD_TOKEN="+site.bot.Token)
			c.start(b)

			b.ResetTimer()
			took := flood(b, c, deliveries)
			peak := drain(b, c)
			b.StopTimer()

			if read := len(c.records("delivery")); read != benchPulls*benchDistinct {
				b.Errorf("%d deliveries were read, want %d", read, benchPulls*benchDistinct)
			}
			for i, head := range heads {
				calls, status := len(c.model.callsOf("main", head)), repo.Status(b, head, "reviewctl")
				if calls != 1 || status.State != "failure" {
					b.Errorf("pull request %d was reviewed %d times, and has the status %+v", i+1, calls, status)
				}
			}
			for name, rank := range map[string]int{"p50": 50, "p99": 99, "max": 100} {
				b.ReportMetric(took[len(took)*rank/100-1].Seconds()*1000, "answer-"+name+"-ms")
			}
			own := 0
			for _, in := range c.instances {
				own = max(own, procField(in.cmd.Process.Pid, "status", "VmHWM:"))
			}
			b.ReportMetric(float64(own)/1024, "peak-MiB")
			b.ReportMetric(float64(peak)/1024, "peak-with-children-MiB")
			b.ReportMetric(float64(len(c.jobs(b, repo.Name))), "jobs")
		})
	}
}

func seed(b *testing.B, site *site, repo *giteatest.Repo) (heads []string, deliveries []delivery) {
	// One push of every branch is far quicker than a push for each.
	for i := range benchPulls {
		repo.Git(b, "checkout", "-q", "-b", fmt.Sprint("topic", i), "main")
		check(b, os.WriteFile(filepath.Join(repo.Dir, "app.txt"), fmt.Appendf(nil, "start\nBUG %d\n", i), 0o600))
		repo.Git(b, "commit", "-qam", "Add a bug")
	}
	repo.Git(b, "push", "-q", "--all", "origin")
	pulls := "/repos/" + repo.Name + "/pulls"
	giteatest.Eventually(b, "the branches", func() bool {
		status, _ := site.writer.Try(b, http.MethodGet, pulls, nil)
		return status == http.StatusOK
	})
	for i := range benchPulls {
		var pull struct {
			Number int
			Head   struct{ SHA string }
		}
		site.writer.API(b, http.MethodPost, pulls, object{"head": fmt.Sprint("topic", i), "base": "main", "title": "Add a bug"}, &pull)
		head := pull.Head.SHA
		event := func(event, action, sender, comment string) delivery {
			return newDelivery(event, action, repo.Name, pull.Number, sender, object{
				"pull_request": object{"number": pull.Number, "head": object{"sha": head}}, "comment": object{"body": comment},
				"padding": strings.Repeat("x", 20_000), // about the size of a real event
			})
		}
		distinct := [benchDistinct]delivery{
			event("pull_request", "opened", "writer", ""),
			event("issue_comment", "created", "writer", "/reviewctl review"),
			event("pull_request", "synchronized", "writer", ""),
			event("pull_request", "label_updated", "owner", ""),
			event("issue_comment", "created", "stranger", "/reviewctl rerun"),
			event("issue_comment", "created", "writer", "Thanks."),
		}
		repeats := slices.Clone(distinct[:4])
		repeats[0].id += "-again"
		repeats[1].id += "-again"
		heads, deliveries = append(heads, head), append(append(deliveries, distinct[:]...), repeats...)
	}
	rand.New(rand.NewPCG(1, 2)).Shuffle(len(deliveries), func(i, j int) { deliveries[i], deliveries[j] = deliveries[j], deliveries[i] })
	return heads, deliveries
}

// flood sends each delivery once, straight to an instance, and returns the sorted times of the answers.
func flood(b *testing.B, c *cluster, deliveries []delivery) []time.Duration {
	took, codes := make([]time.Duration, len(deliveries)), make([]int, len(deliveries))
	var senders sync.WaitGroup
	for sender := range benchSenders {
		senders.Go(func() {
			for i := sender; i < len(deliveries); i += benchSenders {
				start := time.Now()
				codes[i], _ = deliveries[i].send(b.Context(), c.instances[i%len(c.instances)].address())
				took[i] = time.Since(start)
			}
		})
	}
	senders.Wait()
	count := map[int]int{}
	for _, code := range codes {
		count[code]++
	}
	if accepted := benchPulls * benchDistinct; count[http.StatusAccepted] != accepted || count[http.StatusOK] != len(deliveries)-accepted {
		b.Fatalf("the answers by status are %v, want %d accepted and the others repeated", count, accepted)
	}
	slices.Sort(took)
	return took
}

// drain waits until no work is left. It returns the most memory, in KiB, that an instance and its children had.
func drain(b *testing.B, c *cluster) (peak int) {
	idle := []string{"reviewd_deliveries_waiting 0\n", "reviewd_jobs{state=\"queued\"} 0\n", "reviewd_jobs{state=\"running\"} 0\n"}
	for deadline := time.Now().Add(benchDeadline); time.Now().Before(deadline); time.Sleep(250 * time.Millisecond) {
		for _, in := range c.instances {
			peak = max(peak, treeMemory(in.cmd.Process.Pid))
		}
		_, metrics := send(b.Context(), http.MethodGet, c.url+"/metrics", nil, nil)
		if !slices.ContainsFunc(idle, func(line string) bool { return !strings.Contains(metrics, line) }) {
			return peak
		}
	}
	b.Fatalf("work is left after %s", benchDeadline)
	return 0
}

// treeMemory sums the proportional set sizes, which count a shared page once, of a process and its descendants.
func treeMemory(root int) (total int) {
	children := map[int][]int{}
	entries, _ := os.ReadDir("/proc")
	for _, entry := range entries {
		if pid, err := strconv.Atoi(entry.Name()); err == nil {
			parent := procField(pid, "status", "PPid:")
			children[parent] = append(children[parent], pid)
		}
	}
	for tree := []int{root}; len(tree) > 0; tree = append(tree[1:], children[tree[0]]...) {
		total += procField(tree[0], "smaps_rollup", "Pss:")
	}
	return total
}

func procField(pid int, file, field string) (value int) {
	data, _ := os.ReadFile(fmt.Sprintf("/proc/%d/%s", pid, file))
	_, rest, _ := strings.Cut(string(data), "\n"+field)
	_, _ = fmt.Sscan(rest, &value)
	return value
}
