subroutine check_sign(p, skip)
  real :: p(1000), bad
  logical :: skip
  integer :: i
  bad = 0
  !$acc parallel loop copyin(p) copy(bad)
  do i = 1, 1000
    bad = bad + merge(1.0, 0.0, p(i) < 0) ! warning: missing-reduction
  end do
  if (skip) then
    bad = 0
  else
    if (bad > 0) stop
  end if
end subroutine
