package external

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/nimarena/nimarena/players/external/internal/build"
	"github.com/nimarena/nimarena/players/external/internal/process"
	"github.com/nimarena/nimarena/players/external/internal/sandbox"
)

// checkMachine is a control experiment for a bot that did not build or start. It tries our own
// starter bot, and returns an error if that fails too. The machine is then at fault.
func (b *bot) checkMachine(ctx context.Context) error {
	if b.language == nil || b.language.Starter == nil {
		return b.builder.tryShell(ctx)
	}
	return b.builder.tryStarter(ctx, b.language)
}

// tryStarter builds and starts the language's starter bot.
func (b *Builder) tryStarter(ctx context.Context, lang *build.Language) error {
	name := "MyBot" + lang.Extensions[0]
	source, err := lang.Starter(name)
	if err != nil {
		return err
	}

	dir, err := b.host.Cache.NewFolder(build.Files{name: []byte(source)})
	if err != nil {
		return err
	}

	standard := &Builder{host: b.host, options: Options{Sandbox: b.options.Sandbox, StartTime: defaultStartTime}}
	control, err := standard.newBot(Source{Path: filepath.Join(dir, name)})
	if err != nil {
		return err
	}

	_, _, err = control.start(ctx, control.template)
	var failure *build.Failure
	if errors.As(err, &failure) {
		return fmt.Errorf("the bot is not at fault, because even nimarena's own %s bot %s\n%s",
			lang.Names[0], failure.Reason, failure.Output)
	}
	return err
}

// tryShell runs an empty shell command. It is the control for a bot whose language has no starter.
func (b *Builder) tryShell(ctx context.Context) error {
	_, err := b.host.Compile(ctx, build.Launch{Argv: process.Shell("exit 0"), View: sandbox.View{Dir: "/"}})
	if err != nil {
		return errors.New("the bot is not at fault, because even an empty command does not run: " + err.Error())
	}
	return nil
}
