module other_build
contains
  subroutine fill(i)
    !$acc routine seq
    integer :: i
  end subroutine
end module

subroutine more_arguments(a)
  use other_build
  real :: a(100), t(4)
  integer :: i
  !$acc parallel loop private(t) copy(a)
  do i = 1, 100
    call fill(i, t)
    a(i) = t(1)
  end do
end subroutine
