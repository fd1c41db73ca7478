! The region copies in what the host stored through a pointer.
program target_in_region
  real, target :: a(9), b(9)
  real, pointer :: p(:) => null(), q(:) => null()
  real :: w(9)
  p => a
  q => b
  do i = 1, 9
    p(i) = i
    q(i) = p(i) + 1
  end do
  !$acc data copyin(a, b) copyout(w)
  do k = 1, 4
    !$acc data present(p, q)
    !$acc parallel loop
    do i = 1, 9
      w(i) = p(i)
    end do
    !$acc end data
  end do
  !$acc end data
  print *, w
end program
