package external

import (
	"context"
	"errors"

	"github.com/nimarena/nimarena/players/external/internal/build"
	"github.com/nimarena/nimarena/players/external/internal/process"
)

// Toolchain returns the compiler or interpreter for a language (go, python, java or js), and its
// version. If that program is missing, broken or too old, the error matches [ErrNoToolchain]. The
// program and the version are then still returned, if they are known.
func (b *Builder) Toolchain(ctx context.Context, language string) (program, version string, err error) {
	lang, err := languageNamed(language)
	if err != nil {
		return "", "", err
	}

	found, err := lang.Find(ctx, b.host)
	if errors.Is(err, process.ErrShortage) {
		return "", "", machineFault(err)
	}

	var unusable *build.UnusableError
	if errors.As(err, &unusable) {
		found = unusable.Toolchain
	}
	return found.Program, found.Version, err
}
