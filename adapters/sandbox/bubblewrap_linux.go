package sandbox

import "strconv"

const (
	nobody = "65534"
	// seedDir is where the work folder is mounted when the program gets a copy of it.
	seedDir      = "/.seed"
	sharedMemory = 16 << 20
)

// systemPaths hold the system's tools. Of /etc there is only what tools need, since it also holds secrets.
var systemPaths = []string{
	"/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/libx32",
	"/nix/store", "/opt/hostedtoolcache", "/home/linuxbrew/.linuxbrew",
	"/etc/alternatives", "/etc/ca-certificates", "/etc/crypto-policies", "/etc/group", "/etc/hosts",
	"/etc/ld.so.cache", "/etc/localtime", "/etc/nsswitch.conf", "/etc/os-release", "/etc/passwd",
	"/etc/pki/ca-trust", "/etc/pki/tls/certs", "/etc/protocols", "/etc/resolv.conf", "/etc/services",
	"/etc/ssl/cert.pem", "/etc/ssl/certs", "/etc/ssl/openssl.cnf",
}

func (s *Sandbox) bubblewrapArgs(c Command, socket, self string) ([]string, error) {
	args := []string{
		s.bwrap, "--unshare-all", "--unshare-user", "--uid", nobody, "--gid", nobody, "--cap-drop", "ALL",
		"--hostname", "sandbox", "--as-pid-1", "--die-with-parent", "--new-session",
	}
	if !s.options.Proxy {
		args = append(args, "--share-net")
	}
	disk := s.options.Limits.Disk
	if disk > 0 {
		// One file system then holds everything that can be written to.
		args = append(args, "--disable-userns", "--size", strconv.FormatInt(disk, 10), "--tmpfs", "/")
	}
	args = append(args, "--proc", "/proc", "--dev", "/dev", "--perms", "1777", "--dir", "/tmp")
	if disk > 0 {
		args = append(args, "--size", strconv.Itoa(sharedMemory), "--tmpfs", "/dev/shm", "--remount-ro", "/dev")
	}
	for _, path := range systemPaths {
		args = append(args, "--ro-bind-try", path, path)
	}
	if socket != "" {
		args = append(args, "--ro-bind", socket, proxySocket)
	}
	mounts, err := s.readOnly(c, self)
	if err != nil {
		return nil, err
	}
	args = append(args, mounts...)
	if disk > 0 {
		return append(args, "--ro-bind", c.Work, seedDir, "--dir", c.Work, "--chdir", "/"), nil
	}
	return append(args, "--bind", c.Work, c.Work, "--chdir", "/"), nil
}
