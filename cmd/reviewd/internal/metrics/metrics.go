// Package metrics holds the bot's Prometheus metrics. None names a repository or a person.
package metrics

import (
	"context"
	"net/http"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/reviewctl/reviewctl/cmd/reviewd/internal/store"
	"github.com/reviewctl/reviewctl/schemas"
)

// Metrics are those of one instance, and the backlog that all share.
type Metrics struct {
	Takeovers prometheus.Counter

	registry                   *prometheus.Registry
	webhooks, attempts         *prometheus.HistogramVec
	verdicts, reviews, dollars *prometheus.CounterVec
}

// New returns the metrics. Each scrape calls count.
func New(count func(context.Context) (store.Counts, error)) *Metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}), backlog{
		count:      count,
		jobs:       prometheus.NewDesc("reviewd_jobs", "Jobs in the database.", []string{"state"}, nil),
		deliveries: prometheus.NewDesc("reviewd_deliveries_waiting", "Deliveries that are stored and not yet read.", nil, nil),
	})
	with := promauto.With(registry)
	counter := func(name, help string, labels ...string) *prometheus.CounterVec {
		return with.NewCounterVec(prometheus.CounterOpts{Name: name, Help: help}, labels)
	}
	return &Metrics{
		registry:  registry,
		Takeovers: with.NewCounter(prometheus.CounterOpts{Name: "reviewd_takeovers_total", Help: "Work taken over from silent instances."}),
		webhooks: with.NewHistogramVec(prometheus.HistogramOpts{
			Name: "reviewd_webhook_seconds", Help: "Time to answer a delivery.", Buckets: prometheus.DefBuckets,
		}, []string{"result"}),
		attempts: with.NewHistogramVec(prometheus.HistogramOpts{
			Name: "reviewd_attempt_seconds", Help: "Time of an attempt at a job, by the state that it left.",
			Buckets: []float64{1, 5, 15, 60, 300, 600, 1200, 1800, 3600},
		}, []string{"kind", "state"}),
		verdicts: counter("reviewd_verdicts_total", "Published verdicts.", "verdict"),
		reviews:  counter("reviewd_reviews_total", "Reviews that were run.", "reviewer", "status"),
		dollars:  counter("reviewd_review_cost_usd_total", "What those reviews cost.", "reviewer"),
	}
}

// Handler serves the metrics, even while the database is down.
func (m *Metrics) Handler() http.Handler {
	return promhttp.HandlerFor(m.registry, promhttp.HandlerOpts{MaxRequestsInFlight: 4})
}

// Webhook counts an answer to a delivery.
func (m *Metrics) Webhook(result string, took time.Duration) {
	m.webhooks.WithLabelValues(result).Observe(took.Seconds())
}

// Attempt counts an attempt at a job.
func (m *Metrics) Attempt(kind store.Kind, state store.State, verdict string, took time.Duration) {
	m.attempts.WithLabelValues(string(kind), string(state)).Observe(took.Seconds())
	if state == store.Done {
		m.verdicts.WithLabelValues(verdict).Inc()
	}
}

// Review counts a review that was run.
func (m *Metrics) Review(r schemas.Review) {
	status := r.Status
	if status == "" {
		status = schemas.Complete
	}
	m.reviews.WithLabelValues(r.Reviewer.Name, string(status)).Inc()
	m.dollars.WithLabelValues(r.Reviewer.Name).Add(max(r.Usage.CostUSD, 0))
}

type backlog struct {
	count            func(context.Context) (store.Counts, error)
	jobs, deliveries *prometheus.Desc
}

func (b backlog) Describe(out chan<- *prometheus.Desc) {
	out <- b.jobs
	out <- b.deliveries
}

func (b backlog) Collect(out chan<- prometheus.Metric) {
	ctx, cancel := context.WithTimeout(context.Background(), 3*time.Second)
	defer cancel()
	counts, err := b.count(ctx)
	if err != nil {
		return
	}
	out <- prometheus.MustNewConstMetric(b.deliveries, prometheus.GaugeValue, float64(counts.Deliveries))
	for _, state := range store.States() {
		out <- prometheus.MustNewConstMetric(b.jobs, prometheus.GaugeValue, float64(counts.Jobs[state]), string(state))
	}
}
