// Package bot tests reviewd as it is deployed, with real servers on loopback. Run it with `make e2e-bot`.
package bot
