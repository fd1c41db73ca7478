module tables
  integer :: rows(4)
#ifdef THREE_D
  integer :: planes(4)
#endif
  !$acc declare create(rows, planes) ! warning: unknown-name
end module

subroutine by_columns(a)
  real :: a(9, 9)
  integer :: i, j
  real :: w(1)
  j = 1
  !$acc parallel loop collapse(2) copy(a) private(w) ! warning: invalid-directive
  do i = 1, 9
#ifdef COLUMNS
    do j = 1, 9
      w = j
#endif
      a(j, i) = w(1) ! note: uninitialized-private
#ifdef COLUMNS
    end do
#endif
  end do
end subroutine

subroutine clause_first(a, b, n)
  real :: a(9), b(9)
  integer :: n
  !$acc update self(a)
  !$acc if(n > 0) update self(b) ! error: invalid-directive
end subroutine
