package build

import (
	"archive/zip"
	"bytes"
	"io"
	"io/fs"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/nimarena/nimarena/internal/disk"
)

// Words is the set of identifiers in some code.
type Words map[string]bool

var word = regexp.MustCompile(`[\pL_][\pL\pN_]*`)

// WordsOf returns the words of some code, those in its strings included.
func WordsOf(code string) Words {
	words := Words{}
	for _, w := range word.FindAllString(code, -1) {
		words[w] = true
	}
	return words
}

// hasLastOf reports whether the last part of a name such as java.util.Random is among the words.
func (w Words) hasLastOf(name string) bool {
	parts := word.FindAllString(name, -1)
	return len(parts) > 0 && w[parts[len(parts)-1]]
}

func (w Words) hasAny(words []string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return w[word] })
}

// Code maps the path of each file to its code, without comments. A Java class file is kept as it
// is, because the names that it uses are plain text inside it.
type Code map[string]string

// OtherCode returns the code that the bot could call besides its own sources. That is the
// language's code in the included folders, and in the rest of the bot's Folder.
func (j *Job) OtherCode(lang *Language, own []string) (Code, error) {
	code := Code{}
	add := func(path, _ string, data []byte) {
		switch filepath.Ext(path) {
		case ".jar":
			code.addJar(path, data)
		case ".class":
			code[path] = string(data)
		default:
			code[path] = lang.WithoutComments(path, data)
		}
	}

	if j.Folder != "" {
		// What cannot be read here cannot be called either.
		_ = filepath.WalkDir(j.Folder, func(path string, d fs.DirEntry, err error) error {
			if err == nil && d.IsDir() && disk.IsEnvironment(path) {
				return filepath.SkipDir
			}
			if err == nil && lang.Has(path) && j.Owns(path) && len(code) < maxFiles {
				data, _ := j.Read(path)
				add(path, "", data)
			}
			return nil
		})
	}

	for path, data := range j.Sources {
		add(path, "", data)
	}

	extensions := lang.Extensions
	if lang.Has("A.java") {
		extensions = []string{".java", ".class", ".jar"}
	}

	err := j.WalkIncluded(extensions, add)
	maps.DeleteFunc(code, func(path, _ string) bool { return slices.Contains(own, path) })
	return code, err
}

// addJar adds each class file in a jar.
func (c Code) addJar(path string, data []byte) {
	jar, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return // the compiler has reported it, if it is needed
	}

	for _, entry := range jar.File {
		if f, err := entry.Open(); err == nil && filepath.Ext(entry.Name) == ".class" {
			class, _ := io.ReadAll(io.LimitReader(f, maxFileSize))
			c[filepath.Join(path, entry.Name)] = string(class)
		}
	}
}

// Reach follows the calls from a bot's own code into c. It returns the first of the names that it
// finds, and the file in which it found that name. Both are empty if it finds none.
//
// Reach compares words and parses nothing. So it works for any language, but may report a use that
// is not real. A definition is reached if the name of its file is among the imported words, and its
// own name is among the used words. Its words are then added to both sets.
func (c Code) Reach(imported, used Words, names []string) (name, file string) {
	imported, used = maps.Clone(imported), maps.Clone(used)
	var waiting []definition
	for _, path := range slices.Sorted(maps.Keys(c)) {
		waiting = append(waiting, definitionsIn(path, c[path])...)
	}

	for {
		at := slices.IndexFunc(waiting, func(d definition) bool {
			isUsed := d.names == nil || used.hasAny(d.names)
			return isUsed && imported.hasAny(importNames(d.file))
		})
		if at < 0 {
			return "", ""
		}

		reached := waiting[at]
		waiting = slices.Delete(waiting, at, at+1)
		words := WordsOf(reached.code)
		if i := slices.IndexFunc(names, words.hasLastOf); i >= 0 {
			return names[i], reached.file
		}
		maps.Copy(imported, words)
		maps.Copy(used, words)
	}
}

// importNames returns the words by which other code can import a file.
func importNames(path string) []string {
	stem := Stem(path)
	if filepath.Ext(path) == ".go" || stem == "__init__" || stem == "index" {
		return []string{stem, filepath.Base(filepath.Dir(path))}
	}
	outerClass, _, _ := strings.Cut(stem, "$")
	return word.FindAllString(outerClass, -1)
}
