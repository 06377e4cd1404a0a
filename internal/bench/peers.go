package main

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

const (
	guardPeer = "cc-safety-net@2.4.5"
	lintPeer  = "claude-code-lint@0.5.0"
)

// installPeers returns the folder of the other tools' programs, or "" if they cannot be had.
func (b *bench) installPeers(dir string) string {
	dir = must(filepath.Abs(cmp.Or(dir, filepath.Join(b.dir, "peers"))))
	// npm alone keeps the caller's environment, which says how to reach the registry.
	install := exec.Command("npm", "install", "--prefix", dir, "--ignore-scripts", "--no-audit",
		"--no-fund", "--prefer-offline", "--fetch-retries=0", guardPeer, lintPeer)
	install.Dir = b.dir
	if out, err := install.CombinedOutput(); err != nil {
		fmt.Fprintf(os.Stderr, "The peers' rows are left out: %v; they need npm, Node 20 and a registry.\n%s", err, out)
		return ""
	}
	return filepath.Join(dir, "node_modules", ".bin")
}

// peer returns the path of a peer's program.
func (b *bench) peer(program string) (path string, ok bool) {
	return filepath.Join(b.peers(), program), b.peers() != ""
}
