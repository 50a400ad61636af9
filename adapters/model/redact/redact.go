// Package redact takes secrets out of text and out of reviews.
package redact

import (
	"cmp"
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"net/url"
	"reflect"
	"slices"
	"strings"
)

// shortest keeps placeholders, such as the "ollama" that local servers take for a key, from garbling reviews.
const shortest = 8

// New returns a replacer for the secrets, as they are and in the encodings in which programs echo them.
func New(secrets ...string) *strings.Replacer {
	var forms []string
	for _, secret := range secrets {
		if secret = strings.TrimSpace(secret); len(secret) < shortest {
			continue
		}
		quoted, _ := json.Marshal(secret) // a string cannot fail
		forms = append(forms, secret, string(quoted[1:len(quoted)-1]), url.QueryEscape(secret), hex.EncodeToString([]byte(secret)))
		// Within longer base64, a secret looks different at each of three offsets, and shares its ends.
		for offset := range 3 {
			part := secret[offset:]
			forms = append(forms, base64.StdEncoding.EncodeToString([]byte(part[:len(part)/3*3])))
		}
	}
	slices.SortFunc(forms, func(a, b string) int { return cmp.Or(len(b)-len(a), cmp.Compare(a, b)) })
	var pairs []string
	for _, form := range slices.Compact(forms) {
		pairs = append(pairs, form, "[redacted]")
	}
	return strings.NewReplacer(pairs...)
}

// Strings applies a replacer to every string that a pointer leads to, through structs, slices and pointers.
func Strings(replacer *strings.Replacer, pointer any) {
	replaceIn(replacer, reflect.ValueOf(pointer))
}

func replaceIn(replacer *strings.Replacer, value reflect.Value) {
	switch value.Kind() {
	case reflect.String:
		value.SetString(replacer.Replace(value.String()))
	case reflect.Pointer:
		replaceIn(replacer, value.Elem())
	case reflect.Slice:
		for i := range value.Len() {
			replaceIn(replacer, value.Index(i))
		}
	case reflect.Struct:
		for i := range value.NumField() {
			replaceIn(replacer, value.Field(i))
		}
	}
}
