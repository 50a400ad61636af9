package mcp

import (
	"context"
	"errors"
	"io"
	"sync/atomic"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

const maxDrain = 5 * time.Second

// draining answers what was asked before the input ended, as a client that pipes its requests in expects. The SDK
// alone drops those answers.
type draining struct{ sdk.Transport }

func (t draining) Connect(ctx context.Context) (sdk.Connection, error) {
	connection, err := t.Transport.Connect(ctx)
	return &drainingConnection{Connection: connection}, err
}

type drainingConnection struct {
	sdk.Connection
	unanswered atomic.Int64
}

func (c *drainingConnection) Read(ctx context.Context) (jsonrpc.Message, error) {
	message, err := c.Connection.Read(ctx)
	if request, ok := message.(*jsonrpc.Request); ok && request.IsCall() {
		c.unanswered.Add(1)
	}
	for start := time.Now(); errors.Is(err, io.EOF) && c.unanswered.Load() > 0 && time.Since(start) < maxDrain; {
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

type unclosed struct{ io.Writer }

func (unclosed) Close() error { return nil }
