package java

import (
	"cmp"
	"context"
	"encoding/binary"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/nimarena/nimarena/players/external/internal/build"
)

var mainMethod = regexp.MustCompile(`\bvoid\s+main\s*\([^)]*\)[^{;]*\{`)

// withoutMain empties main, which nimarena never calls.
func (f file) withoutMain() string {
	main := mainMethod.FindStringIndex(f.code)
	if main == nil {
		return f.text
	}
	end := main[1]
	for depth := 1; depth > 0 && end < len(f.code); end++ {
		depth += strings.Count(f.code[end:end+1], "{") - strings.Count(f.code[end:end+1], "}")
	}
	return f.text[:main[1]] + "}" + f.text[end:]
}

// outsideNames reads them from the classes that the sources compile to.
func outsideNames(ctx context.Context, j *build.Job, paths []string) (names []string, err error) {
	c := &compilation{Job: j, entries: []string{j.Path}, edit: file.withoutMain}
	classes, err := c.run(ctx)
	if err != nil {
		return nil, err
	}
	isOwn := func(class string) bool {
		outer, _, _ := strings.Cut(path.Base(class), "$")
		return slices.ContainsFunc(paths, func(source string) bool { return c.files[source].declares(outer) })
	}
	err = filepath.WalkDir(classes, func(path string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".class" || !isOwn(build.Stem(path)) {
			return err
		}
		data, err := os.ReadFile(path)
		names = append(names, readPool(data).names(isOwn)...)
		return err
	})
	return names, err
}

// The tags of a class file's constants: see The Java Virtual Machine Specification, 4.4.
const (
	tagText   = 1
	tagLong   = 5
	tagDouble = 6
	tagClass  = 7
	tagString = 8
	tagField  = 9
	tagMethod = 10
)

// A pool is the constants of a class file, by number. Each starts with its tag.
type pool map[uint16][]byte

func readPool(data []byte) pool {
	const header = 10
	sizes := map[byte]int{tagLong: 9, tagDouble: 9, tagClass: 3, tagString: 3, 15: 4, 16: 3, 19: 3, 20: 3}
	p := pool{}
	rest := data[min(header, len(data)):]
	for i := 1; len(rest) >= 3 && i < int(binary.BigEndian.Uint16(data[header-2:])); i++ {
		size := cmp.Or(sizes[rest[0]], 5)
		if rest[0] == tagText {
			size = 3 + int(binary.BigEndian.Uint16(rest[1:]))
		}
		size = min(size, len(rest))
		p[uint16(i)] = rest[:size]
		if rest[0] == tagLong || rest[0] == tagDouble {
			i++ // it takes two numbers
		}
		rest = rest[size:]
	}
	return p
}

// follow returns the constant whose number stands at an offset of another.
func (p pool) follow(constant []byte, offset int) []byte {
	if len(constant) < offset+2 {
		return nil
	}
	return p[binary.BigEndian.Uint16(constant[offset:])]
}

// name returns the text that a class, a string or a member's description starts with.
func (p pool) name(constant []byte) string {
	text := p.follow(constant, 1)
	return string(text[min(3, len(text)):])
}

// names returns the classes and others' members, and all strings if a class is loaded by its name.
func (p pool) names(isOwn func(class string) bool) (names []string) {
	var literals []string
	for _, constant := range p {
		switch constant[0] {
		case tagClass:
			names = append(names, p.name(constant))
		case tagString:
			literals = append(literals, p.name(constant))
		case tagField, tagMethod:
			class := p.name(p.follow(constant, 1))
			if !isOwn(class) {
				names = append(names, class+"."+p.name(p.follow(constant, 3)))
			}
		}
	}
	if slices.Contains(names, "java/lang/Class.forName") || slices.Contains(names, "java/lang/ClassLoader.loadClass") {
		names = append(names, literals...)
	}
	return names
}
