! flags: --compiler gfortran --select core
subroutine ways(n, a)
  integer :: n, i, j
  real :: a(n)
  if (n == 0) go to 10 ! error: branch-out-of-region
  !$acc data copy(a)
  read (5, *, end=90) j ! error: branch-out-of-region
  call check(n, *90) ! error: branch-out-of-region
  go to (10, 90) j ! error: branch-out-of-region
10 continue
  !$acc parallel loop
  do i = 1, n
    !$acc loop seq
    do j = 1, n
      if (a(j) < 0) exit ! error: branch-out-of-region
    end do
    if (a(i) > 1) go to 20
    a(i) = 0
20 end do
  !$acc end data
90 continue
end subroutine ways
