package machine

import (
	"fmt"
	"runtime"
	"runtime/debug"
)

// Panic is the error with which a bug in Go code stops a query. No catch/3 sees it, since no Prolog can mend it.
type Panic struct {
	Value any    // what the code panicked with
	Stack string // the Go stack at that moment
}

func (p *Panic) Error() string { return fmt.Sprintf("Go code panicked: %v\n%s", p.Value, p.Stack) }

// stopping returns the error for a panic that is being recovered. Code stops a query on purpose
// by panicking with an error; a runtime error, or any other value, is a bug.
func stopping(cause any) error {
	_, isBug := cause.(runtime.Error)
	if err, ok := cause.(error); ok && !isBug {
		return err
	}
	return &Panic{cause, string(debug.Stack())}
}

// KeepStack, when deferred, lets a panic go on with its stack.
// An iterator needs it, since iter.Pull passes on only the value.
func KeepStack() {
	if cause := recover(); cause != nil {
		panic(stopping(cause))
	}
}
