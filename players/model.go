package players

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"slices"
	"unicode/utf8"

	"github.com/nimarena/nimarena/nim"
)

const (
	modelFormat  = "nimarena-model"
	modelVersion = 2
	maxModelSize = 64 << 20
)

// A Model is what a [Learner] knows. It comes from a [Trainer] or from
// [ReadModel], does not change, and is safe for concurrent use.
type Model struct {
	rules  nim.Rules
	piles  []int
	games  int
	values map[string]learned // by shape; a position that is missing is unknown
}

type learned struct {
	shape shape
	value int8 // won or lost, for the player to move
}

func newModel(rules nim.Rules, piles []int) *Model {
	return &Model{rules: rules, piles: slices.Clone(piles), values: map[string]learned{}}
}

// Rules returns the rules that the model was trained for.
func (m *Model) Rules() nim.Rules { return m.rules }

// Piles returns the board that the model was trained on.
func (m *Model) Piles() []int { return slices.Clone(m.piles) }

func (m *Model) value(s shape) int8 {
	if len(s) == 0 {
		return finalScore(m.rules)
	}
	return m.values[string(s.appendKey(make([]byte, 0, 32)))].value
}

type modelFile struct {
	Format  string    `json:"format"`
	Version int       `json:"version"`
	Rules   nim.Rules `json:"rules"`
	Piles   []int     `json:"piles"`
	Games   int       `json:"games"`
	Won     [][]int   `json:"won"`
	Lost    [][]int   `json:"lost"`
	Sum     string    `json:"sum"`
}

// checksum covers the values rather than the bytes, so reformatting does no harm.
func (f modelFile) checksum() string {
	values := fmt.Append(nil, f.Rules.Normal, f.Rules.MaxTake, f.Piles, f.Games, f.Won, f.Lost)
	values = append(values, f.Rules.Takes.String()...)
	return fmt.Sprintf("%08x", crc32.ChecksumIEEE(values))
}

// WriteTo writes the model as versioned JSON.
func (m *Model) WriteTo(w io.Writer) (int64, error) {
	f := modelFile{
		Format: modelFormat, Version: modelVersion,
		Rules: m.rules, Piles: m.piles, Games: m.games, Won: [][]int{}, Lost: [][]int{},
	}

	for _, l := range m.values {
		if l.value == won {
			f.Won = append(f.Won, l.shape.piles())
		} else {
			f.Lost = append(f.Lost, l.shape.piles())
		}
	}

	slices.SortFunc(f.Won, slices.Compare)
	slices.SortFunc(f.Lost, slices.Compare)
	f.Sum = f.checksum()
	data, err := json.Marshal(f)
	if err != nil {
		return 0, err
	}
	n, err := w.Write(append(data, '\n'))
	return int64(n), err
}

// ReadModel reads what [Model.WriteTo] wrote, and refuses a damaged model.
func ReadModel(r io.Reader) (*Model, error) {
	data, err := io.ReadAll(io.LimitReader(r, maxModelSize))
	if err != nil {
		return nil, err
	}

	var f modelFile
	err = json.Unmarshal(bytes.TrimPrefix(data, []byte("\ufeff")), &f)
	switch {
	case !utf8.Valid(data):
		return nil, errors.New("the model is not UTF-8 text: save it as UTF-8")
	case f.Format == modelFormat && f.Version > modelVersion:
		return nil, fmt.Errorf("the model has format version %d, and this release reads up to %d", f.Version,
			modelVersion)
	case err != nil:
		return nil, fmt.Errorf("the model is damaged, or is no model: %w", err)
	case f.Format != modelFormat || f.Version < 1:
		return nil, errors.New("not a model: make one with nimarena train")
	case f.Sum != f.checksum():
		return nil, errors.New("the model is damaged: its checksum does not match; train it again")
	}

	if err := f.Rules.ValidateStart(f.Piles); err != nil {
		return nil, fmt.Errorf("the model is damaged: %w", err)
	}

	m := newModel(f.Rules, f.Piles)
	m.games = f.Games
	m.learnAll(f.Lost, lost)
	m.learnAll(f.Won, won)
	return m, nil
}

func (m *Model) learnAll(states [][]int, value int8) {
	for _, state := range states {
		s := shape(nil).of(m.rules, state)
		m.values[s.key()] = learned{s, value}
	}
}
