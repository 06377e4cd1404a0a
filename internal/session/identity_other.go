//go:build !unix

package session

import "io/fs"

// fileIdentity has no inode to give here, so the sample alone shows a replaced file.
func fileIdentity(fs.FileInfo) int64 { return 0 }
