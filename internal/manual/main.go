// Command manual writes the manual page and the shell completions of a release into a folder.
package main

import (
	"bytes"
	"compress/gzip"
	"embed"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"handoff/internal/cli"
)

//go:embed completions
var completions embed.FS

func main() {
	if len(os.Args) != 2 {
		fmt.Fprintln(os.Stderr, "usage: go run ./internal/manual FOLDER")
		os.Exit(2)
	}
	if err := write(os.Args[1]); err != nil {
		fmt.Fprintf(os.Stderr, "manual: %v; name a folder that you may write to\n", err)
		os.Exit(2)
	}
}

func write(dir string) error {
	page := manualPage(cli.NewApp(cli.Process{}))
	var packed bytes.Buffer // Debian wants it compressed
	packer := gzip.NewWriter(&packed)
	_, err := packer.Write(page)
	if err = errors.Join(err, packer.Close()); err != nil {
		return err
	}
	files := map[string][]byte{"man/handoff.1": page, "man/handoff.1.gz": packed.Bytes()}
	for name, source := range map[string]string{"handoff.bash": "handoff.bash", "_handoff": "handoff.zsh", "handoff.fish": "handoff.fish"} {
		if files["completions/"+name], err = completions.ReadFile("completions/" + source); err != nil {
			return err
		}
	}
	for name, data := range files {
		path := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, data, 0o644)); err != nil {
			return err
		}
	}
	return nil
}
