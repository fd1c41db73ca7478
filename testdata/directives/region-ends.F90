! flags: --select directives
subroutine crossing(n)
  if (n > 0) then
    !$acc parallel ! error: unbalanced-region
    n = 1
  end if
  !$acc end parallel
end subroutine crossing

subroutine one_branch_forgets(a)
  !$acc data copy(a) ! error: unbalanced-region
#ifndef QUICK
  !$acc end data
#endif
end subroutine one_branch_forgets

#if defined(TIMING)
#define TRACED
#endif
subroutine tied_together(a)
#ifdef TRACED
  !$acc data copy(a)
#endif
#ifdef TIMING
  !$acc end data
#endif
end subroutine tied_together
