package marking

import (
	"io"
	"mime"
	"net/http"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"slices"
	"time"

	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/ledger"
)

// viewable lists the types that the browser may show. None of them can run a student's
// script as part of the marking page. A file of any other type is downloaded.
var viewable = []string{"application/pdf", "image/png", "image/jpeg", "image/gif", "image/webp"}

// openLink returns the address, relative to the page, of a file in the folder of the students' sources.
func openLink(name string) string { return "open?" + url.Values{"file": {name}}.Encode() }

// serveFile serves a student's file that the page cannot show as text.
func (s *Server) serveFile(w http.ResponseWriter, r *http.Request) {
	name := r.FormValue("file")
	file, err := os.OpenInRoot(filepath.Join(s.job.Out, ledger.SourcesDir), filepath.FromSlash(name))
	if err != nil {
		http.NotFound(w, r)
		return
	}
	defer file.Close()

	const sniffedBytes = 512
	start, err := io.ReadAll(io.LimitReader(file, sniffedBytes))
	if err != nil {
		http.NotFound(w, r) // The name is that of a folder.
		return
	}

	kind, disposition := http.DetectContentType(start), "inline"
	if !slices.Contains(viewable, kind) {
		kind, disposition = "application/octet-stream", "attachment"
	}
	w.Header().Set("Content-Type", kind)
	w.Header().Set("Content-Disposition",
		mime.FormatMediaType(disposition, map[string]string{"filename": path.Base(name)}))
	http.ServeContent(w, r, "", time.Time{}, file)
}
