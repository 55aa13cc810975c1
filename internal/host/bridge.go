package host

import (
	"context"
	"errors"
	"fmt"

	"github.com/ichiban/prolog/engine"

	"chessprolog/internal/engine/convert"
	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
)

// maxAnswers bounds the answers of one call from ichiban. They are all found at once, because
// ichiban does not say when it cuts a promise, and an iterator left open would never be freed.
const maxAnswers = 100_000

// Serve lets a plain ichiban VM call the Go builtins that have been installed in p,
// which is of no other use afterwards.
func (p *Interpreter) Serve(vm *engine.VM) error {
	b := &bridge{vm: vm, host: p, stop: func(error) {}}
	return b.register()
}

// bridge lets an ichiban VM call builtins that run on a host.
type bridge struct {
	vm   *engine.VM
	host *Interpreter
	// stop hears of an error that is no Prolog exception, which ichiban's catch/3 would swallow.
	stop func(error)
}

func (b *bridge) register() error {
	b.host.caller = b
	for _, lib := range b.host.installed {
		for _, builtin := range lib.Builtins {
			sig, _ := machine.ParseModes(builtin.Modes) // installing has checked it
			if !b.define(sig.Name, sig.Arity) {
				return fmt.Errorf("library %s: %s/%d has more than ichiban's 8 arguments",
					lib.Title, sig.Name, sig.Arity)
			}
		}
	}
	return nil
}

// define registers one predicate. ichiban has a function type for each arity.
func (b *bridge) define(name term.Atom, arity int) bool {
	type (
		vm      = *engine.VM
		cont    = engine.Cont
		env     = *engine.Env
		promise = *engine.Promise
	)
	call := func(k cont, e env, args ...Term) promise {
		return engine.Delay(func(ctx context.Context) promise { return b.call(ctx, name.Apply(args...), k, e) })
	}
	switch arity {
	case 0:
		b.vm.Register0(name, func(_ vm, k cont, e env) promise { return call(k, e) })
	case 1:
		b.vm.Register1(name, func(_ vm, s Term, k cont, e env) promise { return call(k, e, s) })
	case 2:
		b.vm.Register2(name, func(_ vm, s, t Term, k cont, e env) promise { return call(k, e, s, t) })
	case 3:
		b.vm.Register3(name, func(_ vm, s, t, u Term, k cont, e env) promise { return call(k, e, s, t, u) })
	case 4:
		b.vm.Register4(name, func(_ vm, s, t, u, v Term, k cont, e env) promise { return call(k, e, s, t, u, v) })
	case 5:
		b.vm.Register5(name, func(_ vm, s, t, u, v, w Term, k cont, e env) promise { return call(k, e, s, t, u, v, w) })
	case 6:
		b.vm.Register6(name, func(_ vm, s, t, u, v, w, x Term, k cont, e env) promise {
			return call(k, e, s, t, u, v, w, x)
		})
	case 7:
		b.vm.Register7(name, func(_ vm, s, t, u, v, w, x, y Term, k cont, e env) promise {
			return call(k, e, s, t, u, v, w, x, y)
		})
	case 8:
		b.vm.Register8(name, func(_ vm, s, t, u, v, w, x, y, z Term, k cont, e env) promise {
			return call(k, e, s, t, u, v, w, x, y, z)
		})
	default:
		return false
	}
	return true
}

// call runs a builtin on the host, and promises ichiban each of its answers, and then its error if it ends with one.
func (b *bridge) call(ctx context.Context, goal Term, k engine.Cont, env *engine.Env) *engine.Promise {
	m := b.host.m
	var choices []func(context.Context) *engine.Promise
	err := m.Protect(ctx, func() {
		in := convert.Importer{Store: &m.Store, Env: env, Poll: m.Poll}
		q := m.Solve(ctx, in.Import(goal))
		defer q.Close()         // a builtin has no cleanup goal, so this cannot fail
		var theirs, ours []Term // the variables of the goal
		for _, v := range in.Variables() {
			if env.Resolve(v) == Term(v) {
				theirs, ours = append(theirs, v), append(ours, in.Import(v))
			}
		}
		for {
			found, err := q.Next()
			switch {
			case err != nil:
				panic(err)
			case !found:
				return
			case len(choices) == maxAnswers:
				panic(term.ResourceError("answers").Because("a builtin gives ichiban at most 100,000 answers"))
			}
			values := new(convert.Exporter).Export(term.List(ours...))
			choices = append(choices, func(context.Context) *engine.Promise {
				return engine.Unify(b.vm, engine.List(theirs...), values, k, env)
			})
		}
	})
	err = errors.Join(err, m.Streams.Flush())
	if err != nil {
		failure := engine.Error(b.exportError(ctx, err))
		choices = append(choices, func(context.Context) *engine.Promise { return failure })
	}
	return engine.Delay(choices...)
}

func (b *bridge) exportError(ctx context.Context, err error) error {
	thrown, ok := errors.AsType[*machine.Error](err)
	if !ok {
		b.stop(err)
		return err
	}
	var ball Term
	if err := b.host.m.Protect(ctx, func() { ball = new(convert.Exporter).Export(thrown.Ball) }); err != nil {
		return b.exportError(ctx, err) // it says what ichiban cannot hold
	}
	return engine.NewException(ball, nil)
}

// once runs a goal for a builtin. It does so on ichiban, which has the user's program.
func (b *bridge) once(goal Term) bool {
	m := b.host.m
	var out convert.Exporter
	in := convert.Importer{Store: &m.Store, Poll: m.Poll}
	ok, err := engine.Call(b.vm, out.Export(goal), func(env *engine.Env) *engine.Promise {
		in.Env = env
		return engine.Bool(true)
	}, nil).Force(m.Context())
	if thrown, isThrown := errors.AsType[engine.Exception](err); isThrown {
		panic(&machine.Error{Ball: in.Import(thrown.Term())})
	} else if err != nil {
		panic(err)
	}
	for _, v := range out.Variables() {
		ok = ok && m.Unify(v, in.Import(out.Export(v)))
	}
	return ok
}
