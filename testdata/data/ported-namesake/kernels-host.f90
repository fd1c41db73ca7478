module kernels
contains
  subroutine double(a)
    real :: a(8)
    a = 2*a
  end subroutine
end module
