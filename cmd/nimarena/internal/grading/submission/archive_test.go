package submission

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func zipOf(t testing.TB, name string, mode fs.FileMode, data []byte) []byte {
	var b bytes.Buffer
	w := zip.NewWriter(&b)
	h := &zip.FileHeader{Name: name, Method: zip.Deflate}
	h.SetMode(mode)
	f, err := w.CreateHeader(h)
	require.NoError(t, err)
	_, err = f.Write(data)
	require.NoError(t, err)
	require.NoError(t, w.Close())
	return b.Bytes()
}

func tgzOf(t testing.TB, headers ...tar.Header) []byte {
	var b bytes.Buffer
	z := gzip.NewWriter(&b)
	w := tar.NewWriter(z)
	for _, h := range headers {
		require.NoError(t, w.WriteHeader(&h))
		_, err := w.Write(make([]byte, h.Size))
		require.NoError(t, err)
	}
	require.NoError(t, w.Close())
	require.NoError(t, z.Close())
	return b.Bytes()
}

// unpack returns the files that were written anywhere in a new folder.
func unpack(t *testing.T, u Unpacker, name string, data []byte) (files []string, err error) {
	dir := t.TempDir()
	u.Dir = filepath.Join(dir, "a", "b")
	err = u.Copy(t.Context(), fstest.MapFS{name: {Data: data}}, name, filepath.Join(dir, "a", "b", name))
	require.NoError(t, fs.WalkDir(os.DirFS(dir), ".", func(path string, d fs.DirEntry, err error) error {
		if !d.IsDir() {
			require.True(t, d.Type().IsRegular())
			require.Contains(t, path, "a/b/"+name)
			files = append(files, path[len("a/b/"):])
		}
		return err
	}))
	return files, err
}

func TestArchivesInsideEachOther(t *testing.T) {
	inner := tgzOf(t, tar.Header{Name: "./src/bot.py", Size: 3}, tar.Header{Name: "same.py", Typeflag: tar.TypeSymlink, Linkname: "src/bot.py"},
		tar.Header{Name: "env/bin/python3", Typeflag: tar.TypeSymlink, Linkname: "/usr/bin/python3"})
	files, err := unpack(t, Unpacker{}, "hw.ZIP", zipOf(t, "caf\x82\\in.tar.gz", 0, inner))
	require.NoError(t, err)
	assert.Equal(t, []string{"hw.ZIP/café/in.tar.gz/same.py", "hw.ZIP/café/in.tar.gz/src/bot.py"}, files)
}

func TestRefusals(t *testing.T) {
	deep := []byte("x")
	for _, name := range []string{"a.py", "4.zip", "3.zip", "2.zip", "1.zip"} {
		deep = zipOf(t, name, 0, deep)
	}
	sound := tgzOf(t, tar.Header{Name: "a.py", Size: 5000})
	for want, c := range map[string]struct {
		name string
		data []byte
		used Unpacker
	}{
		"path that points outside the archive: ../x": {name: "a.zip", data: zipOf(t, `..\x`, 0, nil)},
		"path that points outside the archive: /x":   {name: "a.tgz", data: tgzOf(t, tar.Header{Name: "/x"})},
		"link that points outside the archive: l":    {name: "a.zip", data: zipOf(t, "l", fs.ModeSymlink, []byte("../x"))},
		"link that points outside the archive: d/l":  {name: "a.tgz", data: tgzOf(t, tar.Header{Name: "d/l", Typeflag: tar.TypeSymlink, Linkname: "/x"})},
		"is there twice":           {name: "a.tgz", data: tgzOf(t, tar.Header{Name: "x"}, tar.Header{Name: "x"})},
		"too deep":                 {name: "a.zip", data: deep},
		"a.tgz is damaged":         {name: "a.tgz", data: sound[:len(sound)-6]},
		"a.zip is damaged":         {name: "a.zip", data: []byte("hello")},
		"more than 500 characters": {name: "a.zip", data: zipOf(t, strings.Repeat("deep/", 100)+"a.py", 0, nil)},
		"cannot be unpacked":       {name: "a.7z"},
		"over 2 GB":                {"a.tgz", sound, Unpacker{bytes: maxBytes - 1000}},
		"more than 100,000 files":  {"a.tgz", sound, Unpacker{files: maxFiles - 1}},
	} {
		files, err := unpack(t, c.used, c.name, c.data)
		assert.Empty(t, files, "nothing is left of an archive that is refused")
		require.ErrorAs(t, err, new(*Refusal), want)
		assert.ErrorContains(t, err, want)
	}
}

func TestANameThatTheSystemRefusesIsNotTheMachinesFault(t *testing.T) {
	for _, name := range []string{"why?.txt", "a<b>/c.py", "Icon\r", "9:30.png", "aux", strings.Repeat("long", 80)} {
		_, err := unpack(t, Unpacker{}, "a.zip", zipOf(t, name, 0, nil))
		if err != nil {
			assert.ErrorAs(t, err, new(*Refusal), name)
		}
	}
}

func TestALargeFileCostsNoMemory(t *testing.T) {
	data := zipOf(t, "video.mp4", 0, make([]byte, 40<<20))
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, err := unpack(t, Unpacker{}, "a.zip", data)
	runtime.ReadMemStats(&after)
	require.NoError(t, err)
	assert.Less(t, after.TotalAlloc-before.TotalAlloc, uint64(2<<20))
}

func FuzzUnpack(f *testing.F) {
	f.Add(zipOf(f, "a/b.tar", 0, tgzOf(f, tar.Header{Name: "x", Size: 1})))
	f.Add(tgzOf(f, tar.Header{Name: "x", Size: 1}, tar.Header{Name: "l", Typeflag: tar.TypeLink, Linkname: "x"}))
	f.Fuzz(func(t *testing.T, data []byte) {
		if _, err := unpack(t, Unpacker{bytes: maxBytes - 1<<20, files: maxFiles - 50}, "a.tar", data); err != nil {
			require.ErrorAs(t, err, new(*Refusal))
		}
	})
}

func TestANameThatIsNotUTF8IsRefusedAsSuch(t *testing.T) {
	var u Unpacker
	err := u.Copy(t.Context(), os.DirFS(t.TempDir()), "M\xfcller", t.TempDir())
	require.ErrorAs(t, err, new(*Refusal))
	assert.ErrorContains(t, err, "is not UTF-8: rename it")
}
