//go:build unix

package session

import (
	"io/fs"
	"syscall"
)

func fileIdentity(info fs.FileInfo) int64 {
	if stat, ok := info.Sys().(*syscall.Stat_t); ok {
		return int64(stat.Ino & (1<<63 - 1))
	}
	return 0
}
