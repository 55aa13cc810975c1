package term

import "fmt"

// Exception is an ISO error on its way to catch/3. Go code raises one with
// panic; the machine recovers it and throws error(Formal, context(Where, Message)).
type Exception struct {
	Formal  Term
	Where   Term   // Name/Arity; nil means the builtin that was running
	Message string // the cause in plain words; may be empty
}

// Error implements error. The package message has the words that users see.
func (e *Exception) Error() string {
	name, _, _ := Callable(e.Formal)
	return fmt.Sprintf("%s: %s", name, e.Message)
}

// Because adds the cause in plain words.
func (e *Exception) Because(message string) *Exception {
	e.Message = message
	return e
}

// In blames Name/Arity rather than the running builtin.
func (e *Exception) In(name Atom, arity int) *Exception {
	e.Where = Indicator(name, arity)
	return e
}

func newError(name string, args ...Term) *Exception {
	return &Exception{Formal: Make(name, args...)}
}

// InstantiationError says that an argument is unbound.
func InstantiationError() *Exception { return newError("instantiation_error") }

// UninstantiationError says that an argument should have been unbound.
func UninstantiationError(culprit Term) *Exception { return newError("uninstantiation_error", culprit) }

// TypeError says that culprit is not of the type. For a variable it is an instantiation error.
func TypeError(kind string, culprit Term) *Exception {
	if IsVar(culprit) {
		return InstantiationError()
	}
	return newError("type_error", NewAtom(kind), culprit)
}

// DomainError says that culprit has the right type and a wrong value.
func DomainError(domain string, culprit Term) *Exception {
	return newError("domain_error", NewAtom(domain), culprit)
}

// ExistenceError says that there is no such procedure, stream or file.
func ExistenceError(kind string, culprit Term) *Exception {
	return newError("existence_error", NewAtom(kind), culprit)
}

// PermissionError says that the action is not allowed on culprit.
func PermissionError(action, kind string, culprit Term) *Exception {
	return newError("permission_error", NewAtom(action), NewAtom(kind), culprit)
}

// RepresentationError says that a value is past what the system can hold.
func RepresentationError(what string) *Exception {
	return newError("representation_error", NewAtom(what))
}

// EvaluationError says that an expression has no value.
func EvaluationError(what string) *Exception { return newError("evaluation_error", NewAtom(what)) }

// ResourceError says that the program has run out of something.
func ResourceError(what string) *Exception { return newError("resource_error", NewAtom(what)) }

// SyntaxError says that text could not be read.
func SyntaxError(what string) *Exception { return newError("syntax_error", NewAtom(what)) }
