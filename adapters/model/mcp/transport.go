package mcp

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

const (
	maxDrain      = 5 * time.Second
	maxJudgeDrain = 30 * time.Minute
)

// draining answers what was asked before the input ended, as a client that pipes its requests in expects. The SDK
// alone drops those answers.
type draining struct {
	sdk.Transport
	patience time.Duration
}

func (t draining) Connect(ctx context.Context) (sdk.Connection, error) {
	connection, err := t.Transport.Connect(ctx)
	return &drainingConnection{Connection: connection, patience: t.patience}, err
}

type drainingConnection struct {
	sdk.Connection
	patience   time.Duration
	unanswered atomic.Int64
}

func (c *drainingConnection) Read(ctx context.Context) (jsonrpc.Message, error) {
	message, err := c.Connection.Read(ctx)
	if request, ok := message.(*jsonrpc.Request); ok && request.IsCall() {
		c.unanswered.Add(1)
	}
	for start := time.Now(); errors.Is(err, io.EOF) && c.unanswered.Load() > 0 && time.Since(start) < c.patience; {
		time.Sleep(5 * time.Millisecond)
	}
	return message, err
}

func (c *drainingConnection) Write(ctx context.Context, message jsonrpc.Message) error {
	if _, ok := message.(*jsonrpc.Response); ok {
		defer c.unanswered.Add(-1)
	}
	return c.Connection.Write(ctx, message)
}

// newTransport passes on only the lines that are messages, and answers each other line with an error. The SDK alone
// would end the session.
func newTransport(in io.Reader, out io.Writer) sdk.Transport {
	messages, valid := io.Pipe()
	answers := &lockedWriter{w: out}
	go func() {
		lines := bufio.NewReaderSize(in, maxRequest)
		for {
			line, err := lines.ReadSlice('\n')
			for ; errors.Is(err, bufio.ErrBufferFull); line = []byte("too long") {
				_, err = lines.ReadSlice('\n')
			}
			// A write fails only once the session has ended.
			switch line = bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\ufeff"))); {
			case isMessage(line):
				_, _ = fmt.Fprintf(valid, "%s\n", line)
			case len(line) > 0:
				_, _ = io.WriteString(answers, parseError)
			}
			if err != nil {
				valid.CloseWithError(err)
				return
			}
		}
	}()
	return &sdk.IOTransport{Reader: messages, Writer: answers}
}

const parseError = `{"jsonrpc":"2.0","id":null,"error":{"code":-32700,"message":"the line is not one JSON-RPC message of at most 1 MiB"}}` + "\n"

// isMessage is also true of a batch of messages.
func isMessage(line []byte) bool {
	var batch []json.RawMessage
	if json.Unmarshal(line, &batch) != nil {
		batch = []json.RawMessage{line}
	}
	return json.Valid(line) && len(batch) > 0 && !slices.ContainsFunc(batch, func(message json.RawMessage) bool {
		_, err := jsonrpc.DecodeMessage(message)
		return err != nil
	})
}

// lockedWriter keeps our answers and the SDK's apart, and leaves the output open.
type lockedWriter struct {
	mu sync.Mutex
	w  io.Writer
}

func (l *lockedWriter) Write(p []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.w.Write(p)
}

func (*lockedWriter) Close() error { return nil }
