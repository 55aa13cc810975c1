// Package unify binds the variables of lesson 19, and takes bindings back.
package unify
