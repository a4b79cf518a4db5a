package settings

import (
	"encoding/json"
	"io"
	"path"
	"strings"
	"testing"
	"time"

	"github.com/spf13/pflag"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/submission"
)

// parse reads a command line that may have the flag of any setting.
func parse(words ...string) (Settings, error) {
	var s Settings
	flags := pflag.NewFlagSet("test", pflag.ContinueOnError)
	flags.SetOutput(io.Discard)
	for _, f := range fields {
		s.Bind(flags, f.valueIn(&s).Addr().Interface(), "")
	}
	err := flags.Parse(words)
	return s.Explicit(), err
}

func mustParse(t *testing.T, line string) Settings {
	s, err := parse(strings.Fields(line)...)
	require.NoError(t, err)
	return s
}

// everyForm has a value of each form, written as Words writes it.
const everyForm = "--answer row,count --encoding gbk --export canvas --fresh --include a --include b,c " +
	"--max-bots 2 --max-take half --memory 1536MB --move-time 250ms --normal=false --piles 3,0,5 " +
	"--repeats 7 --run ./bot --seed 18446744073709551615 --takes 1,3,4 --time-limit 5m"

func TestFlagsFillTypedFields(t *testing.T) {
	s := mustParse(t, everyForm)

	assert.Equal(t, []string{"a", "b,c"}, s.Include)
	assert.Equal(t, []int{3, 0, 5}, s.Piles)
	assert.Equal(t, 250*time.Millisecond, s.MoveTime)
	assert.EqualValues(t, 1536<<20, s.Memory)
	assert.True(t, s.Fresh)
}

func TestSettingsSurviveFlagsJSONAndCourseFiles(t *testing.T) {
	for _, line := range []string{everyForm, "--max-take 0 --memory none --seed 0 --takes squares", ""} {
		s := mustParse(t, line)
		assert.Equal(t, line, strings.Join(s.Words(), " "))

		data, err := json.Marshal(s)
		require.NoError(t, err)
		var stored Settings
		require.NoError(t, json.Unmarshal(data, &stored))
		assert.Equal(t, s.Words(), stored.Words())

		var course Settings
		for key, node := range s.Keys() {
			texts := []string{node.Value}
			if node.Content != nil {
				require.NoError(t, node.Decode(&texts))
			}
			require.NoError(t, course.SetKey(key, texts))
		}
		assert.Equal(t, s.Only(InCourse).Words(), course.Words())
	}
}

func TestJSONIsTyped(t *testing.T) {
	data, err := json.Marshal(mustParse(t, "--piles 1,2 --normal --repeats 3 --move-time 2s --include a"))
	require.NoError(t, err)
	assert.JSONEq(t, `{"piles":[1,2],"normal":true,"repeats":3,"move-time":"2s","include":["a"]}`, string(data))
}

func TestOlderFoldersStoreListsOfTexts(t *testing.T) {
	var s Settings
	require.NoError(t, json.Unmarshal([]byte(`{"piles":["1 2"],"no-sandbox":["true"],"repeats":["5000"]}`), &s))
	assert.Equal(t, "--no-sandbox --piles 1,2 --repeats 5000", strings.Join(s.Words(), " "))

	assert.ErrorContains(t, json.Unmarshal([]byte(`{"colour":"red"}`), &s), `unknown setting "colour"`)
	assert.ErrorContains(t, json.Unmarshal([]byte(`{"piles":[-1]}`), &s), "the setting piles")
}

func TestALaterLayerWinsEvenWithAZeroValue(t *testing.T) {
	course := mustParse(t, "--normal --max-take 3 --seed 5 --move-time 2s")
	flags := mustParse(t, "--normal=false --max-take 0 --seed 0")

	s := Defaults().With(course).With(flags)

	assert.Zero(t, s.GameRules())
	assert.Zero(t, s.Seed)
	assert.Equal(t, 2*time.Second, s.MoveTime)
	assert.Equal(t, []int{1, 2, 3, 4, 5}, s.Piles)
	assert.Nil(t, s.Explicit().Piles)
}

func TestAnEmptyTextReplacesAPathOrAList(t *testing.T) {
	dropped, err := parse("--include", "", "--gradebook", "")
	require.NoError(t, err)

	s := mustParse(t, "--include a --gradebook b.csv").With(dropped)

	assert.Empty(t, s.Include)
	assert.Empty(t, s.Gradebook)
}

func TestTheDefaultEntryIsTheChoosers(t *testing.T) {
	assert.Equal(t, submission.DefaultEntry, Defaults().Entry)
}

func FuzzMemory(f *testing.F) {
	f.Add("1.5GB")
	f.Fuzz(func(t *testing.T, text string) {
		size, err := parseMemory(text)
		if err != nil {
			return
		}
		require.True(t, size == -1 || size >= 8<<20)

		again, err := parseMemory(formatMemory(size))
		require.NoError(t, err)
		require.Equal(t, size, again)
	})
}

func TestMapPathsChangesOnlyPaths(t *testing.T) {
	s := mustParse(t, "--entry bot --html page --include a --include b")

	moved := s.MapPaths(func(name string) string { return path.Join("dir", name) })

	assert.Equal(t, "--entry bot --html dir/page --include dir/a --include dir/b", strings.Join(moved.Words(), " "))
	assert.Equal(t, []string{"page", "a", "b"}, s.Paths(), "the original is unchanged")
}

func TestNoPathIsPublic(t *testing.T) {
	for _, f := range fields {
		assert.False(t, f.is(Public) && f.is(Path), f.name)
		assert.False(t, f.is(Public) && !f.is(InCourse), f.name)
	}
}

func TestBadValuesAreRefused(t *testing.T) {
	_, err := parse("--repeats", "1001")
	require.ErrorContains(t, err, "from 1 to 1000")

	var s Settings
	require.ErrorIs(t, s.SetKey("gradebook", []string{"a.csv"}), ErrUnknownKey)
	require.ErrorContains(t, s.SetKey("move_time", []string{"1s", "2s"}), "takes one value, not 2")
	require.ErrorContains(t, s.SetKey("normal", []string{"maybe"}), "true or false")
}

func FuzzJSON(f *testing.F) {
	f.Add(`{"piles":[1,2],"memory":"1.5GB","takes":["1 3"],"seed":7}`)
	f.Fuzz(func(t *testing.T, text string) {
		var s, again Settings
		if json.Unmarshal([]byte(text), &s) != nil {
			return
		}
		data, err := json.Marshal(s)
		require.NoError(t, err)
		require.NoError(t, json.Unmarshal(data, &again))
		require.Equal(t, s.Words(), again.Words())
	})
}
