! With no tracers nothing is mapped, and nothing is used.
subroutine advance(n)
  integer :: n, k
  real :: work(8, n)
  !$acc enter data create(work) if(n > 0)
  do k = 1, n
    !$acc kernels default(present)
    work(:, k) = 0
    !$acc end kernels
  end do
  !$acc exit data delete(work) if(n > 0)
end subroutine

program dry
  call advance(0)
end program
