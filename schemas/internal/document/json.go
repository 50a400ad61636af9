package document

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"math"
	"slices"
	"strconv"

	jsonv2 "github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	jsonv1 "github.com/go-json-experiment/json/v1"
)

// lenient is encoding/json's encoding, except that NaN and infinity become text: a fault of that one field, where
// encoding/json would give up.
var lenient = jsonv2.JoinOptions(jsonv1.DefaultOptionsV1(), jsonv2.WithMarshalers(jsonv2.JoinMarshalers(
	jsonv2.MarshalFunc(func(number json.Number) ([]byte, error) { return json.Marshal(number) }),
	jsonv2.MarshalFunc(func(number float64) ([]byte, error) {
		if math.IsNaN(number) || math.IsInf(number, 0) {
			return json.Marshal(strconv.FormatFloat(number, 'g', -1, 64))
		}
		return json.Marshal(number)
	}),
)))

// From gives the document that a Go value would be as JSON, without lines.
func From(value any, limits Limits) (Document, error) {
	data, err := jsonv2.Marshal(value, lenient)
	if err != nil {
		return Document{}, err
	}
	doc, err := parseJSON(data, limits)
	doc.Line = func([]string) int { return 0 }
	return doc, err
}

func parseJSON(data []byte, limits Limits) (Document, error) {
	if err := checkJSON(data, limits); err != nil {
		return Document{}, err
	}
	doc := Document{Line: func(path []string) int { return jsonLine(data, path) }}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	err := decoder.Decode(&doc.Value)
	return doc, err
}

// tokens allows an escape for half a character, which decoding then replaces.
func tokens(data []byte) *jsontext.Decoder {
	return jsontext.NewDecoder(bytes.NewBuffer(data), jsontext.AllowInvalidUTF8(true))
}

func lineAt(data []byte, offset int64) int {
	return 1 + bytes.Count(data[:min(int(offset), len(data))], []byte("\n"))
}

// checkJSON applies the limits before anything is built, and refuses a repeated key, which decoding would not.
func checkJSON(data []byte, limits Limits) error {
	decoder := tokens(data)
	for values := 0; values == 0 || decoder.StackDepth() > 0; {
		token, err := decoder.ReadToken()
		if cause, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
			return jsonError(data, cause)
		} else if err != nil {
			return err
		}
		container, items := decoder.StackIndex(decoder.StackDepth())
		isKey := container == '{' && items%2 == 1
		if container == '{' {
			items /= 2 // keys are counted too
		}
		if !isKey && token.Kind() != '}' && token.Kind() != ']' {
			values++
		}
		if message := limits.exceeded(decoder.StackDepth(), values, int(items)); message != "" {
			return errorAt(lineAt(data, decoder.InputOffset()), "%s", message)
		}
	}
	if rest := bytes.TrimLeft(data[decoder.InputOffset():], " \t\r\n"); len(rest) > 0 {
		return errorAt(lineAt(data, int64(len(data)-len(rest))), "text follows the JSON; expected the end of the document")
	}
	return nil
}

func jsonError(data []byte, cause *jsontext.SyntacticError) error {
	line := lineAt(data, cause.ByteOffset)
	switch {
	case errors.Is(cause, io.ErrUnexpectedEOF):
		return errorAt(line, "the JSON is cut short")
	case errors.Is(cause, jsontext.ErrDuplicateName):
		return errorAt(line, repeatedKey, Quote(cause.JSONPointer.LastToken()), jsonLine(data, slices.Collect(cause.JSONPointer.Tokens())))
	}
	return syntaxError(line, "JSON", cause.Err.Error())
}

func jsonLine(data []byte, path []string) int {
	decoder := tokens(data)
	token, err := decoder.ReadToken()
	offset := decoder.InputOffset()
	for depth, step := range path {
		inObject := token.Kind() == '{'
		for i, key := 0, ""; i == 0 || key != step; i++ {
			for err == nil && decoder.StackDepth() > depth+1 { // passes over the previous value
				_, err = decoder.ReadToken()
			}
			token, err = decoder.ReadToken()
			if err != nil || decoder.StackDepth() <= depth {
				return 0
			}
			key, offset = strconv.Itoa(i), decoder.InputOffset()
			if inObject {
				key = token.String()
				token, err = decoder.ReadToken()
			}
		}
	}
	return lineAt(data, offset)
}
