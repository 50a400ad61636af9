package model

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
)

var errBrokenStream = errors.New("the server's stream broke off before the answer's end")

// lastEvents are the types of the events that end a stream of Messages or Responses.
var lastEvents = []string{"message_stop", "response.completed", "response.incomplete"}

// split reads a body of server-sent events. The body of a server that does not stream is the one event. An event that
// reports an error takes the body's place.
func (r *response) split() error {
	events := eventData(r.body)
	if events == nil {
		r.events = [][]byte{r.body}
		return nil
	}
	ended := false
	for _, data := range events {
		if string(data) == "[DONE]" {
			return nil
		}
		if (response{body: data}).fault().Message != "" {
			r.body = data
			return nil
		}
		var event struct {
			Type    string
			Choices []struct {
				FinishReason string `json:"finish_reason"`
			}
		}
		if json.Unmarshal(data, &event) != nil {
			return errBrokenStream
		}
		ended = ended || slices.Contains(lastEvents, event.Type) || len(event.Choices) > 0 && event.Choices[0].FinishReason != ""
		r.events = append(r.events, data)
	}
	if !ended {
		return errBrokenStream
	}
	return nil
}

// eventData gives the data of each event that has some.
func eventData(body []byte) (events [][]byte) {
	for event := range bytes.SplitSeq(bytes.ReplaceAll(body, []byte("\r\n"), []byte("\n")), []byte("\n\n")) {
		var data []byte
		for line := range bytes.Lines(event) {
			if more, ok := bytes.CutPrefix(line, []byte("data:")); ok {
				data = append(data, more...)
			}
		}
		if data = bytes.TrimSpace(data); len(data) > 0 {
			events = append(events, data)
		}
	}
	return events
}

// eachEvent decodes the events in their order.
func eachEvent[Event any](r response, visit func(Event)) error {
	for _, data := range r.events {
		var event Event
		if err := json.Unmarshal(data, &event); err != nil {
			return fmt.Errorf("the server's answer is not the API's JSON (%w); check base_url", err)
		}
		visit(event)
	}
	return nil
}
