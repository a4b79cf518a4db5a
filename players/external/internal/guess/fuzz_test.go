package guess

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/nimarena/nimarena/players/external/internal/build"
	"github.com/nimarena/nimarena/players/external/internal/protocol"
)

func TestWords(t *testing.T) {
	for name, want := range map[string]string{"maxTake": "max take", "MAX_TAKE": "max take", "getAIMove2": "get ai move"} {
		require.Equal(t, want, words(name))
	}
}

func FuzzFunctions(f *testing.F) {
	f.Add(`[{"name":"Nim","class":"Nim","makes":true,"params":[{"name":"game"}],"fields":[{"name":"rows"}]},
		{"name":"move","ref":".","params":[{"name":"state"}]}]`, uint8(3))
	f.Fuzz(func(t *testing.T, list string, piles uint8) {
		var functions []protocol.Function
		if json.Unmarshal([]byte(list), &functions) != nil {
			return
		}
		move, err := Standard(functions, protocol.Piles)
		require.Equal(t, err == nil, move.Ref != "")
		for _, call := range Calls(functions, &build.Syntax{}, int(piles)+1) {
			require.True(t, call.hasPosition(), call.Text)
		}
	})
}
