// Package forge drives the reviewctl binary against servers on loopback. The contract tests of the flow itself
// are in adapters/publish. Both get their pull requests from package world.
package forge
