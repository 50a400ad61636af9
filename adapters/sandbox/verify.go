package sandbox

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"strconv"
	"strings"
)

const probeFlag = "--internal-sandbox-probe"

// The probes. Each fails when it can do what the sandbox should prevent.
const (
	probeStart     = "start"
	probeIdentity  = "identity"
	probeFiles     = "files"
	probeNetwork   = "network"
	probeMemory    = "memory"
	probeProcesses = "processes"
	probeDisk      = "disk"
)

const (
	passedMemory    = "it passed the limit on memory"
	passedProcesses = "it passed the limit on processes"
)

// Verify tries from the inside what the sandbox claims: the identity, what is visible, the network and each
// limit. To do so it briefly uses as much memory and disk as the limits allow.
func (s *Sandbox) Verify(ctx context.Context) error {
	if !s.Confined() {
		return s.lack
	}
	check := func(name, stoppedBy string, args ...string) error {
		err := s.probe(ctx, append([]string{name}, args...)...)
		if err == nil || stoppedBy != "" && strings.HasPrefix(err.Error(), stoppedBy) {
			return nil
		}
		return fmt.Errorf("the sandbox fails its check of %s: %w", name, err)
	}
	outside, err := os.CreateTemp("", "reviewctl-outside-")
	if err != nil {
		return err
	}
	outside.Close()
	defer os.Remove(outside.Name())
	faults := []error{check(probeIdentity, ""), check(probeFiles, "", outside.Name(), "/etc/shadow")}

	if s.options.Proxy {
		unlisted, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
		if err != nil {
			return err
		}
		defer unlisted.Close()
		faults = append(faults, check(probeNetwork, "", unlisted.Addr().String()))
	}
	limits := s.options.Limits
	if limits.Memory > 0 {
		faults = append(faults, check(probeMemory, passedMemory, strconv.FormatInt(limits.Memory, 10)))
	}
	if limits.Processes > 0 {
		faults = append(faults, check(probeProcesses, passedProcesses, strconv.Itoa(limits.Processes)))
	}
	if limits.Disk > 0 {
		faults = append(faults, check(probeDisk, "", strconv.FormatInt(limits.Disk, 10)))
	}
	return errors.Join(faults...)
}
