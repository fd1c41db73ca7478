! flags: --select directives
subroutine forms(n, a, flags)
  implicit none
  integer :: n, i, j
  real :: a(n, 4), s
  logical :: flags(3)
  !$acc update device(a) if(flags) ! error: invalid-directive
  !$acc update device(a(1:n)) ! error: invalid-directive
  !$acc update device(a(0:n, :)) ! error: invalid-directive
  !$acc enter data copyout(a) ! error: invalid-directive
  !$acc exit data async(1) ! error: invalid-directive
  !$acc parallel loop seq gang ! error: invalid-directive
  do i = 1, n
  end do
  !$acc parallel loop vector collapse(2) ! error: invalid-directive
  do i = 1, n
    !$acc atomic ! or-here
    s = 1 ! error: invalid-directive
  end do
  !$acc parallel pcopy(a), present_or_copyin(flags) device_type(nvidia) vector_length(32)
  !$acc loop vector
  do i = 1, n
    !$acc loop gang ! error: invalid-directive
    do j = 1, 4
    end do
  end do
  !$acc loop ! error: invalid-directive
  s = 0
  !$acc update self(a) ! error: invalid-directive
  !$acc end parallel
end subroutine forms
