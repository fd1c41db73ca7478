! flags: --extend-select speed
subroutine implied(n, a, b)
  integer :: n, i
  real :: a(n), b(n)
  integer :: step
  do step = 1, 1000
    !$acc parallel loop ! note: repeated-transfer
    do i = 1, n
      a(i) = a(i) + b(i)
    end do
  end do
end subroutine

subroutine written_out(n, a, b)
  integer :: n, i
  real :: a(n), b(n)
  integer :: step
  do step = 1, 1000
    !$acc parallel loop copy(a) copyin(b) ! note: repeated-transfer
    do i = 1, n
      a(i) = a(i) + b(i)
    end do
  end do
end subroutine

subroutine in_kernels(n, a, b)
  integer :: n, i
  real :: a(n), b(n)
  integer :: step
  do step = 1, 1000
    !$acc kernels ! note: repeated-transfer
    a = a + b
    !$acc end kernels
  end do
end subroutine

subroutine kept_there(n, a, b)
  integer :: n, i
  real :: a(n), b(n)
  integer :: step
  !$acc data copy(a) copyin(b)
  do step = 1, 1000
    !$acc parallel loop ! quiet: repeated-transfer
    do i = 1, n
      a(i) = a(i) + b(i)
    end do
  end do
  !$acc end data
end subroutine

subroutine host_reads(n, a, b)
  integer :: n, i
  real :: a(n), b(n)
  integer :: step
  do step = 1, 1000
    read *, a
    !$acc parallel loop ! quiet: repeated-transfer
    do i = 1, n
      a(i) = a(i) + 1
    end do
    print *, a
  end do
end subroutine

subroutine one_turn(n, a, b)
  integer :: n, i
  real :: a(n), b(n)
  integer :: step
  do step = 1, 1
    !$acc parallel loop ! quiet: repeated-transfer
    do i = 1, n
      a(i) = a(i) + b(i)
    end do
  end do
end subroutine
