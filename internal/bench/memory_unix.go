//go:build unix

package main

import (
	"os"
	"runtime"
	"syscall"
)

// peakMemory is an upper bound: on Linux a child starts with the peak of its parent.
func peakMemory(state *os.ProcessState) int64 {
	peak := int64(state.SysUsage().(*syscall.Rusage).Maxrss) //nolint:unconvert // it is narrower on 32-bit systems
	if runtime.GOOS == "darwin" {
		return peak
	}
	return peak << 10
}
