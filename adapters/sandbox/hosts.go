package sandbox

import (
	"fmt"
	"net"
	"net/netip"
	"slices"
	"strconv"
	"strings"
)

// host is a place that the proxy reaches. Without a port it means 80 and 443.
type host struct{ name, port string }

type hosts []host

func parseHosts(entries []string) (hosts, error) {
	var all hosts
	for _, entry := range entries {
		name, port, err := net.SplitHostPort(entry)
		if err != nil {
			name, port = entry, ""
		}
		_, portErr := strconv.ParseUint(port, 10, 16)
		_, notAddress := netip.ParseAddr(name)
		bare := strings.TrimPrefix(name, "*.")
		if port != "" && portErr != nil || bare == "" || notAddress != nil && strings.ContainsAny(bare, "*/:@ ") {
			return nil, fmt.Errorf("%q is no host; write name, name:port or *.name", entry)
		}
		all = append(all, host{strings.ToLower(name), port})
	}
	return all, nil
}

func (all hosts) allow(address string) bool {
	name, port, err := net.SplitHostPort(strings.ToLower(address))
	return err == nil && slices.ContainsFunc(all, func(h host) bool {
		if h.port == "" && port != "80" && port != "443" || h.port != "" && port != h.port {
			return false
		}
		if suffix, ok := strings.CutPrefix(h.name, "*"); ok {
			return strings.HasSuffix(name, suffix)
		}
		return name == h.name
	})
}
