! The caller's array, which is mapped, may be where the result is built.
function doubled(a) result(b)
  real :: a(100), b(100)
  !$acc kernels default(present)
  b = 2*a
  !$acc end kernels
end function

subroutine option_compiled_out(a)
  logical, parameter :: smooth = .false.
  real :: a(100), work(100)
  !$acc enter data create(work) if(smooth)
  if (smooth) then
    !$acc kernels present(a, work)
    work = a
    !$acc end kernels
  end if
  !$acc exit data delete(work) if(smooth)
end subroutine

subroutine scheme_not_ported(a, scheme)
  real :: a(100)
  integer :: scheme
  !$acc kernels present(a)
  a = 1
  !$acc end kernels
  if (scheme == 1) then
    call give_up('not ported')
    print *, a(1)
  end if
end subroutine

subroutine standard_parallelism(total)
  real :: a(100), total
  integer :: i
  !$acc enter data create(a)
  do concurrent (i = 1:100)
    a(i) = i
  end do
  !$acc kernels present(a)
  total = sum(a)
  !$acc end kernels
  !$acc exit data delete(a)
end subroutine

subroutine halves_on_two_queues(a, n)
  integer :: n
  real :: a(2*n)
  !$acc update device(a(1:n)) async(1)
  !$acc update device(a(n+1:2*n)) async(2)
  !$acc wait
end subroutine

subroutine one_flag_implies_another(e, verbose, step)
  real :: e(1)
  logical :: verbose, show
  integer :: step
  show = verbose .and. step > 9
  !$acc update self(e) async(1)
  if (verbose) then
    if (show) then
      !$acc wait
    end if
  end if
  if (show) print *, e(1)
end subroutine

! Nothing maps `scratch` but the region itself, so there is no device copy to go stale.
subroutine mapped_by_the_region(a)
  real :: a(100), scratch(100)
  !$acc kernels copy(a)
  scratch = a
  !$acc end kernels
  print *, scratch(1)
end subroutine

subroutine give_up(why)
  character(*) :: why
  print *, why
  stop 1
end subroutine
