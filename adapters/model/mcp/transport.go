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

// patient answers what was asked before the input ended, as a client that pipes its requests in expects. The SDK
// alone drops those answers.
type patient struct{ sdk.Transport }

func (t patient) Connect(ctx context.Context) (sdk.Connection, error) {
	connection, err := t.Transport.Connect(ctx)
	return &patientConnection{Connection: connection}, err
}

type patientConnection struct {
	sdk.Connection
	unanswered atomic.Int64
}

func (c *patientConnection) Read(ctx context.Context) (jsonrpc.Message, error) {
	message, err := c.Connection.Read(ctx)
	if request, ok := message.(*jsonrpc.Request); ok && request.IsCall() {
		c.unanswered.Add(1)
	}
	for start := time.Now(); errors.Is(err, io.EOF) && c.unanswered.Load() > 0 && time.Since(start) < maxDrain; {
		time.Sleep(5 * time.Millisecond)
	}
	return message, err
}

func (c *patientConnection) Write(ctx context.Context, message jsonrpc.Message) error {
	if _, ok := message.(*jsonrpc.Response); ok {
		defer c.unanswered.Add(-1)
	}
	return c.Connection.Write(ctx, message)
}

type unclosed struct{ io.Writer }

func (unclosed) Close() error { return nil }
