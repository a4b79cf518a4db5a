package external_test

import (
	"context"
	"fmt"
	"log"

	"github.com/nimarena/nimarena/players/external"
	"github.com/nimarena/nimarena/tournament/judge"
)

func Example() {
	ctx := context.Background()
	builder, err := external.NewBuilder(ctx, external.Options{})
	if err != nil {
		log.Fatal(err)
	}
	defer builder.Close()

	program, err := builder.Build(ctx, external.Source{Path: "../../examples/bots/mine.go"})
	if err != nil {
		fmt.Println(err)
		return
	}
	report, err := judge.Check(ctx, judge.Config{}, program.New)
	fmt.Println(program.Name(), err == nil && report.Flawless())
	// Output: Mine true
}
