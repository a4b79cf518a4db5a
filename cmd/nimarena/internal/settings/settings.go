// Package settings holds what a user can set for a run of nimarena.
//
// The same [Settings] are read from flags, from a course file and from a graded folder.
// Each source sets only some of them, and [Settings.With] lays one source over another:
//
//	inEffect := settings.Defaults().With(fromCourse).With(fromFlags)
//
// To add a setting, add a field with its tags, and bind it to a flag in package cli.
// A flag that only one run uses, and that no course file or graded folder can hold,
// need not be a setting. Examples are --force and --games.
package settings

import (
	"time"

	"github.com/nimarena/nimarena/nim"
)

// Settings are the choices for one run. A field counts as set if it is not zero,
// or if a flag or a file gave it the zero value.
//
// The tags of a field say all that other code needs to know about it:
//
//	name     its flag; a course file writes _ in place of -
//	is       its properties; see [Property]
//	form     how it is written, if it is not plain text, a list of texts or a switch
//	default  its value when nobody sets it
//	max      the largest number that a user may give
type Settings struct {
	// These describe the game.
	Normal  bool        `name:"normal" is:"results course public"`
	MaxTake int         `name:"max-take" is:"results course public" form:"limit"`
	Takes   nim.TakeSet `name:"takes" is:"results course public" form:"takes"`
	Piles   []int       `name:"piles" is:"results course public" form:"piles" default:"1,2,3,4,5"`
	Seed    uint64      `name:"seed" is:"results course public" form:"seed"`

	// These say how thoroughly a bot is checked.
	Repeats      int           `name:"repeats" is:"results course public" form:"count" max:"1000"`
	MaxPositions int           `name:"max-positions" is:"results course public" form:"count" default:"2000000"`
	MaxTimeouts  int           `name:"max-timeouts" is:"results course public" form:"count" default:"10"`
	TimeLimit    time.Duration `name:"time-limit" is:"results course public" form:"time"`

	// These say how a bot is found, built and called.
	Include  []string `name:"include" is:"results course input"`
	Adapter  string   `name:"adapter" is:"results course input"`
	Entry    string   `name:"entry" is:"results course public" default:"MyPlayer"`
	Encoding string   `name:"encoding" is:"results course public" form:"encoding"`
	Call     string   `name:"call" is:"results course public"`
	Answer   string   `name:"answer" is:"results course public" form:"answer"`
	Build    string   `name:"build" is:"results course public"`
	Run      string   `name:"run" is:"results course public"`
	Fresh    bool     `name:"fresh" is:"results course public"`

	// These limit a bot while it runs.
	MoveTime  time.Duration `name:"move-time" is:"results course public" form:"time" default:"1s"`
	StartTime time.Duration `name:"start-time" is:"results course public" form:"time" default:"30s"`
	Memory    int64         `name:"memory" is:"results course public" form:"memory" default:"1GB"`
	Sandbox   bool          `name:"sandbox" is:"results course"`
	NoSandbox bool          `name:"no-sandbox" is:"results"`

	// These say whose each submission is, and what it is worth.
	CourseFile      string `name:"course" is:"scores input"`
	Export          string `name:"export" is:"scores" form:"system"`
	Gradebook       string `name:"gradebook" is:"scores input"`
	GradebookColumn string `name:"gradebook-column" is:"scores"`
	Roster          string `name:"roster" is:"scores input"`

	// Regrade has the students whom grade is to grade again.
	Regrade []string `name:"only"`

	// These belong to check alone.
	Perfect bool   `name:"perfect" is:"scores course public"`
	Against string `name:"against" is:"scores course"`
	Verbose bool   `name:"verbose" is:"course public"`
	Watch   bool   `name:"watch" is:"course"`

	// These belong to a match or a tournament.
	Starts  string `name:"starts" is:"results input"`
	MaxBots int    `name:"max-bots" form:"pair"`
	Resume  bool   `name:"resume"`

	// These say how fast the results come, and where they go.
	Workers    int    `name:"workers" form:"count"`
	JSON       bool   `name:"json" is:"course"`
	ShowGames  bool   `name:"show"`
	HTML       string `name:"html" is:"course remembered output"`
	Record     string `name:"record" is:"output"`
	Gradescope string `name:"gradescope" is:"course output"`
	OutPath    string `name:"out" is:"output"`
	Logs       string `name:"logs" is:"course output"`

	// These say what a page shows to a class.
	Aliases  bool `name:"aliases"`
	BotNames bool `name:"bot-names"`
	Top      int  `name:"top" form:"count"`

	// explicit has a bit for each field that was set on purpose, and not by default.
	explicit uint64
}

// A Property is something that holds for a setting. Properties combine with |.
type Property uint

// These are the properties, each with the word that stands for it in a field's tag.
const (
	// AffectsResults ("results") marks a setting that can change what running a bot finds.
	AffectsResults Property = 1 << iota
	// AffectsScores ("scores") marks a setting that can change what is made of the results.
	AffectsScores
	// Remembered ("remembered") marks a setting that affects neither, and that a graded folder keeps.
	Remembered
	// InCourse ("course") marks a setting that may be a key of a course file.
	InCourse
	// Public ("public") marks a setting that may go in a handout. All others are private.
	Public
	// Input ("input") marks a file or a folder that is read.
	Input
	// Output ("output") marks a file or a folder that is written.
	Output
)

// These properties follow from the others.
const (
	// Path marks a file or a folder.
	Path = Input | Output
	// Repeated marks a setting that a command needs in order to give the same outcome again.
	Repeated = AffectsResults | AffectsScores
	// Stored marks a setting that a graded folder keeps for later runs.
	Stored = Repeated | Remembered
)

var propertyByWord = map[string]Property{
	"results":    AffectsResults,
	"scores":     AffectsScores,
	"remembered": Remembered,
	"course":     InCourse,
	"public":     Public,
	"input":      Input,
	"output":     Output,
}

// GameRules returns the rules that the settings describe.
func (s Settings) GameRules() nim.Rules {
	return nim.Rules{Normal: s.Normal, MaxTake: s.MaxTake, Takes: s.Takes}
}
