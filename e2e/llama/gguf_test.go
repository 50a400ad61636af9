//go:build e2e && linux

package llama

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"slices"
)

const width, heads, feedForward, alignment = 32, 2, 64, 32

// The numbers by which GGUF names the types of values, and of tokens.
const (
	typeUint32, typeInt32, typeFloat32, typeString, typeArray = 4, 5, 6, 8, 9
	tokenNormal, tokenUnknown, tokenControl, tokenByte        = 1, 2, 3, 6
)

// recited is what the model answers to any prompt, token by token, unless a grammar stops it.
var recited = []string{`{"findings":`, `[],"cover`, `age":`, `[]`, `}`, "</s>"}

// tinyModel returns a GGUF file with one layer of seeded random weights, and a token for each character. A few
// weights are set, so that its answers end: llama.cpp holds only Chat Completions to a schema.
func tinyModel() []byte {
	tokens, kinds := []string{"<unk>", "<s>", "</s>", "▁"}, []int32{tokenUnknown, tokenControl, tokenControl, tokenNormal}
	for b := range 256 {
		tokens, kinds = append(tokens, fmt.Sprintf("<0x%02X>", b)), append(kinds, tokenByte)
	}
	for c := '!'; c <= '~'; c++ {
		tokens, kinds = append(tokens, string(c)), append(kinds, tokenNormal)
	}
	for _, token := range recited {
		if !slices.Contains(tokens, token) {
			tokens, kinds = append(tokens, token), append(kinds, tokenNormal)
		}
	}
	random := rand.New(rand.NewPCG(1, 2))
	weights := func(count int, mean float32) []float32 {
		all := make([]float32, count)
		for i := range all {
			all[i] = mean + float32(random.NormFloat64())/50
		}
		return all
	}
	// An embedding has a 1 at the position of the recited token that follows it, and another at its end.
	embeddings, output := weights(width*len(tokens), 0), weights(width*len(tokens), 0)
	for id, token := range tokens {
		at := slices.Index(recited, token)
		embeddings[id*width+at+1], embeddings[id*width+width-1] = 1, 1
		if at >= 0 {
			output[id*width+at] = 3
		}
		// Under a grammar it closes what is open, and approves.
		output[id*width+width-1] = map[string]float32{`"`: 1.5, "]": 1, "a": 0.5}[token]
	}

	var g gguf
	g.set("general.architecture", typeString, "llama")
	for _, size := range []struct {
		key   string
		value uint32
	}{
		{"context_length", 32768}, {"embedding_length", width}, {"block_count", 1}, {"feed_forward_length", feedForward},
		{"attention.head_count", heads}, {"attention.head_count_kv", heads},
	} {
		g.set("llama."+size.key, typeUint32, size.value)
	}
	g.set("llama.attention.layer_norm_rms_epsilon", typeFloat32, float32(1e-5))
	g.set("tokenizer.ggml.model", typeString, "llama")
	g.set("tokenizer.ggml.tokens", typeArray, uint32(typeString), uint64(len(tokens)), tokens)
	g.set("tokenizer.ggml.scores", typeArray, uint32(typeFloat32), uint64(len(tokens)), make([]float32, len(tokens)))
	g.set("tokenizer.ggml.token_type", typeArray, uint32(typeInt32), uint64(len(tokens)), kinds)

	g.tensor("token_embd", embeddings, width, uint64(len(tokens)))
	g.tensor("output", output, width, uint64(len(tokens)))
	for _, name := range []string{"output_norm", "blk.0.attn_norm", "blk.0.ffn_norm"} {
		g.tensor(name, weights(width, 1), width)
	}
	for _, name := range []string{"attn_q", "attn_k", "attn_v", "attn_output"} {
		g.tensor("blk.0."+name, weights(width*width, 0), width, width)
	}
	g.tensor("blk.0.ffn_gate", weights(width*feedForward, 0), width, feedForward)
	g.tensor("blk.0.ffn_up", weights(width*feedForward, 0), width, feedForward)
	g.tensor("blk.0.ffn_down", weights(width*feedForward, 0), feedForward, width)
	return g.bytes()
}

// gguf writes version 3 of the format.
type gguf struct {
	metadata, index, data bytes.Buffer
	keys, tensors         uint64
}

func (g *gguf) set(key string, kind uint32, value ...any) {
	g.keys++
	write(&g.metadata, key, kind)
	write(&g.metadata, value...)
}

// tensor adds one of 32-bit floats. Each row here is a multiple of the alignment.
func (g *gguf) tensor(name string, values []float32, shape ...uint64) {
	g.tensors++
	write(&g.index, name+".weight", uint32(len(shape)), shape, uint32(0), uint64(g.data.Len()))
	write(&g.data, values)
}

func (g *gguf) bytes() []byte {
	var file bytes.Buffer
	write(&file, []byte("GGUF"), uint32(3), g.tensors, g.keys, g.metadata.Bytes(), g.index.Bytes())
	write(&file, make([]byte, -file.Len()&(alignment-1)), g.data.Bytes())
	return file.Bytes()
}

func write(out *bytes.Buffer, values ...any) {
	for _, value := range values {
		switch value := value.(type) {
		case string:
			write(out, uint64(len(value)), []byte(value))
		case []string:
			for _, item := range value {
				write(out, item)
			}
		default:
			if err := binary.Write(out, binary.LittleEndian, value); err != nil {
				panic(err)
			}
		}
	}
}
