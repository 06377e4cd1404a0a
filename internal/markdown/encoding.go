package markdown

import (
	"bytes"
	"errors"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
)

// MaxSize is the size, in bytes, of the largest file that is read.
const MaxSize = 4 << 20

// ErrTooLarge reports a file of more than [MaxSize] bytes.
var ErrTooLarge = errors.New("the file is larger than the limit of 4 MiB; move its older parts to another file")

// Encoding is how a file stores its text. The zero value is plain UTF-8.
type Encoding struct {
	bom  string
	wide encoding.Encoding // nil for UTF-8
}

// Decode returns the text of a file without its byte order mark. Bytes that
// are not UTF-8 stay as they are, so [Encoding.Encode] restores the file.
func Decode(data []byte) (string, Encoding, error) {
	if len(data) > MaxSize {
		return "", Encoding{}, ErrTooLarge
	}
	enc := detect(data)
	text := data[len(enc.bom):]
	if enc.wide != nil {
		var err error
		text, err = enc.wide.NewDecoder().Bytes(text)
		if err != nil || !bytes.Equal(enc.Encode(string(text)), data) {
			return "", enc, errors.New("the file is damaged UTF-16; save it again as UTF-8")
		}
	}
	if bytes.IndexByte(text, 0) >= 0 {
		return "", enc, errors.New("the file holds NUL bytes, so it is not text; save it as UTF-8")
	}
	return string(text), enc, nil
}

func detect(data []byte) Encoding {
	little := unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	big := unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	for _, enc := range []Encoding{{"\xef\xbb\xbf", nil}, {"\xff\xfe", little}, {"\xfe\xff", big}} {
		if bytes.HasPrefix(data, []byte(enc.bom)) {
			return enc
		}
	}
	switch {
	case len(data) >= 4 && data[0] != 0 && data[1] == 0 && data[3] == 0:
		return Encoding{wide: little}
	case len(data) >= 4 && data[0] == 0 && data[1] != 0 && data[2] == 0:
		return Encoding{wide: big}
	}
	return Encoding{}
}

// Encode returns the bytes of a file that holds text.
func (e Encoding) Encode(text string) []byte {
	if e.wide != nil {
		// The encoder replaces what it cannot encode, and never fails.
		text, _ = e.wide.NewEncoder().String(text)
	}
	return []byte(e.bom + text)
}

// LineEnd returns the line ending that most lines of text use.
func LineEnd(text string) string {
	feeds, pairs := strings.Count(text, "\n"), strings.Count(text, "\r\n")
	switch {
	case pairs > feeds-pairs:
		return "\r\n"
	case feeds == 0 && strings.Contains(text, "\r"):
		return "\r"
	}
	return "\n"
}
