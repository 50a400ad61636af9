package rules

import (
	"slices"

	"github.com/open-policy-agent/opa/v1/ast"
)

// messageKeys are the keys of an element that only put it in words.
var messageKeys = []string{"reason", "title", "body"}

// noMessage stands for a message that reads a missing item of a list.
const noMessage = "\x00no such item"

// guardMessages keeps a message such as sprintf("at %s", [f.locations[0].path]) from silencing its rule. Every field
// of the input exists, but a list may be empty, and Rego leaves out an element of which any part is undefined.
// With a fallback, the element is there, and reading it is an error.
func guardMessages(module *ast.Module) {
	for _, rule := range module.Rules {
		if !isSet(nameOf(rule)) {
			continue
		}
		var messages []*ast.Term
		ast.WalkTerms(rule, func(term *ast.Term) bool {
			if object, ok := term.Value.(ast.Object); ok {
				messages = append(messages, messagesOf(object, rule.Body)...)
			}
			return false
		})
		for _, message := range messages {
			if readsOneItem(message) {
				message.Value = withFallback(message).Value
			}
		}
	}
}

// messagesOf returns the expressions of an element's messages. For a variable, that is what the body assigns to it.
func messagesOf(element ast.Object, body ast.Body) []*ast.Term {
	var messages []*ast.Term
	for _, key := range messageKeys {
		message := element.Get(ast.StringTerm(key))
		if message == nil {
			continue
		}
		if i := slices.IndexFunc(body, func(e *ast.Expr) bool { return e.IsAssignment() && e.Operand(0).Equal(message) }); i >= 0 {
			message = body[i].Operand(1)
		}
		messages = append(messages, message)
	}
	return messages
}

// readsOneItem reports whether an expression picks an item of a field by its number. It is false for one that
// iterates, looks something up or calls the policy's own functions, as those may be meant to select.
func readsOneItem(expression *ast.Term) bool {
	var picks, selects bool
	ast.WalkTerms(expression, func(term *ast.Term) bool {
		switch value := term.Value.(type) {
		case ast.Call:
			selects = selects || ast.BuiltinMap[value[0].String()] == nil
		case ast.Ref:
			for i, key := range value[1:] {
				_, numbered := key.Value.(ast.Number)
				picks = picks || numbered && i > 0
				selects = selects || !ast.IsScalar(key.Value)
			}
		}
		return false
	})
	return picks && !selects
}

// withFallback writes object.get({0: m | m := message}, 0, noMessage).
func withFallback(message *ast.Term) *ast.Term {
	at := message.Location
	value := func() *ast.Term { return ast.VarTerm("__message__").SetLocation(at) }
	assign := ast.Assign.Expr(value(), ast.NewTerm(message.Value).SetLocation(at)).SetLocation(at)
	values := ast.ObjectComprehensionTerm(ast.IntNumberTerm(0), value(), ast.NewBody(assign)).SetLocation(at)
	return ast.ObjectGet.Call(values, ast.IntNumberTerm(0), ast.StringTerm(noMessage))
}
