package service

import (
	"context"
	"errors"
)

func (s *Service) check(ctx context.Context, r Request) error { return result(s.console, []int{}) }
func (s *Service) why(ctx context.Context, r Request) error   { return errors.ErrUnsupported }
func (s *Service) tree(ctx context.Context, r Request) error  { return errors.ErrUnsupported }
